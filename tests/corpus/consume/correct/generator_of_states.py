from collections import Counter


def states(events, limits):
    used = Counter(calls=0, tokens=0, seconds=0)
    before = two_before = ""
    yield "ready", 0, used
    for n, event in enumerate(events):
        blocked = next((k for k in used if used[k] + event[k] > limits[k]), None)
        if blocked:
            yield blocked, n, used
            return
        used.update({k: event[k] for k in used})
        if "" != event["failure"] == before == two_before:
            yield "repeat", n + 1, used
            return
        two_before, before = before, event["failure"]
        yield "ready", n + 1, used


def consume(events, limits):
    *_, final = states(events, limits)
    return final
