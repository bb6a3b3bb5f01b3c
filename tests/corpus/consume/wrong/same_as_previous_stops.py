def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    before = None
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if e['failure'] == before:
            return 'repeat', i + 1, used
        before = e['failure'] or None
    return 'ready', len(events), used
