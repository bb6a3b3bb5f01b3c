def should_stop(event, used, limits, history):
    for key in ("calls", "tokens", "seconds"):
        if used[key] + event[key] > limits[key]:
            return key
    if event["failure"] and history[-2:] == [event["failure"]] * 2:
        return "repeat"
    return ""


def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    history = []
    for event in events:
        reason = should_stop(event, used, limits, history)
        if reason:
            return reason, len(history), used
        history.append(event["failure"])
        for key in used:
            used[key] += event[key]
    return "ready", len(history), used
