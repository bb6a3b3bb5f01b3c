MAX_ITERATIONS = 3

def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    tries = []
    for event in events:
        if len(tries) >= MAX_ITERATIONS:
            return "iterations", len(tries), used
        for key in used:
            if used[key] + event[key] > limits[key]:
                return key, len(tries), used
        for key in used:
            used[key] += event[key]
        tries.append(event["failure"])
        if tries[-1] and tries.count(tries[-1]) == 3:
            return "repeat", len(tries), used
    return "ready", len(tries), used
