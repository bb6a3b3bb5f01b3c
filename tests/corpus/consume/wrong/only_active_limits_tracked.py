def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    active = [k for k in used if limits[k]]
    hist = []
    for e in events:
        for k in active:
            if used[k] + e[k] > limits[k]:
                return k, len(hist), used
        for k in active:
            used[k] += e[k]
        hist.insert(0, e['failure'])
        if hist[0] and hist[:3] == [hist[0]] * 3:
            return 'repeat', len(hist), used
    return 'ready', len(hist), used
