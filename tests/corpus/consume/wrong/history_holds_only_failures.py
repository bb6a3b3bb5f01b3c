from collections import deque

ORDER = ["calls", "tokens", "seconds"]


def consume(events, limits):
    recent = deque(maxlen=3)
    used = {k: 0 for k in ORDER}
    for i, event in enumerate(events):
        for k in ORDER:
            if limits[k] < used[k] + event[k]:
                return k, i, used
        for k in ORDER:
            used[k] += event[k]
        if event["failure"]:
            recent.append(event["failure"])
        if len(recent) == 3 and len(set(recent)) == 1:
            return "repeat", i + 1, used
    return "ready", len(events), used
