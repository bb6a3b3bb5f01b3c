def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    ids = [e["failure"].strip() for e in events]
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if i >= 2 and ids[i] and ids[i] == ids[i - 1] == ids[i - 2]:
            return "repeat", i + 1, used
    return "ready", len(ids), used
