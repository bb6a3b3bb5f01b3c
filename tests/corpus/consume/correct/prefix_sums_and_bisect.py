from bisect import bisect_right
from itertools import accumulate, groupby

KEYS = ["calls", "tokens", "seconds"]


def consume(events, limits):
    sums = {k: list(accumulate((e[k] for e in events), initial=0)) for k in KEYS}
    stops = []  # (events let in, priority, reason)
    for rank, k in enumerate(KEYS, 1):
        fits = bisect_right(sums[k], limits[k]) - 1
        if fits < len(events):
            stops.append((fits, rank, k))
    start = 0
    for failure, group in groupby(e["failure"] for e in events):
        size = len(list(group))
        if failure and size >= 3:
            stops.append((start + 3, 0, "repeat"))
        start += size
    n, _, reason = min(stops, default=(len(events), 0, "ready"))
    return reason, n, {k: sums[k][n] for k in KEYS}
