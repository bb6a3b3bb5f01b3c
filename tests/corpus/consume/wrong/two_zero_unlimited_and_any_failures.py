def consume(events, limits):
    used = {k: 0 for k in ("calls", "tokens", "seconds")}
    bad = 0
    for i, e in enumerate(events):
        for k in used:
            if limits[k] and used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if e["failure"]:
            bad += 1
        else:
            bad = 0
        if bad == 3:
            return "repeat", i + 1, used
    return "ready", len(events), used
