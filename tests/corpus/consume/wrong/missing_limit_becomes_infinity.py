import math


def consume(events, limits):
    caps = {name: limits.get(name) or math.inf for name in ("calls", "tokens", "seconds")}
    used = {name: 0 for name in caps}
    trail = []
    for event in events:
        hit = next((name for name, cap in caps.items() if used[name] + event[name] > cap), "")
        if hit:
            return hit, len(trail), used
        used.update((name, used[name] + event[name]) for name in caps)
        trail += [event["failure"]]
        if trail[-1] and trail[-3:] == trail[-1:] * 3:
            return "repeat", len(trail), used
    return "ready", len(trail), used
