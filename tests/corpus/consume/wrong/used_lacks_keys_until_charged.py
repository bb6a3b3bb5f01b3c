def consume(events, limits):
    used = {}
    count = 0
    a = b = ""
    for event in events:
        for key in ("calls", "tokens", "seconds"):
            if used.get(key, 0) + event[key] > limits[key]:
                return key, count, used
        for key in ("calls", "tokens", "seconds"):
            used[key] = used.get(key, 0) + event[key]
        count += 1
        if a and a == b == event["failure"]:
            return "repeat", count, used
        a, b = b, event["failure"]
    return "ready", count, used
