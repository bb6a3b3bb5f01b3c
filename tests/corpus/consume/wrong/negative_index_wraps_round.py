def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    for i in range(len(events)):
        for k in used:
            if used[k] + events[i][k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += events[i][k]
        f = events[i]["failure"]
        if i > 0 and f and events[i - 1]["failure"] == f and events[i - 2]["failure"] == f:
            return "repeat", i + 1, used
    return "ready", len(events), used
