from itertools import takewhile

MAX_REPEATS = 3


def trailing(ids):
    return len(list(takewhile(lambda x: x == ids[-1], reversed(ids))))


def consume(events, limits):
    ids = []
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    for event in events:
        projected = {k: used[k] + event[k] for k in used}
        for k in projected:
            if projected[k] > limits[k]:
                return k, len(ids), used
        used = projected
        ids.append(event["failure"])
        if ids[-1] and trailing(ids) > MAX_REPEATS:
            return "repeat", len(ids), used
    return "ready", len(ids), used
