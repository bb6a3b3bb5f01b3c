def affordable(events, limits, used):
    for event in events:
        if all(used[k] + event[k] <= limits[k] for k in used):
            yield event


def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = run = 0
    last = None
    for event in affordable(events, limits, used):
        accepted += 1
        for k in used:
            used[k] += event[k]
        run = run + 1 if event["failure"] == last else 1
        last = event["failure"]
        if last and run == 3:
            return "repeat", accepted, used
    return "ready", accepted, used
