def consume(events, limits):
    resources = sorted(limits)
    used = dict.fromkeys(resources, 0)
    past = []
    for event in events:
        if len(past) > 2 and past[-1] and past[-1] == past[-2] == past[-3]:
            return "repeat", len(past), used
        for r in resources:
            if event[r] > limits[r] - used[r]:
                return r, len(past), used
        for r in resources:
            used[r] += event[r]
        past.append(event["failure"])
    return "ready", len(past), used
