from itertools import groupby


def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0
    for _, group in groupby(events, key=lambda e: e["failure"]):
        for nth, e in enumerate(group, 1):
            for k in used:
                if used[k] + e[k] > limits[k]:
                    return k, accepted, used
            for k in used:
                used[k] += e[k]
            accepted += 1
            if nth == 3:
                return "repeat", accepted, used
    return "ready", accepted, used
