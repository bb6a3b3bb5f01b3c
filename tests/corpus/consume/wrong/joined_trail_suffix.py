def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    trail = ''
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        item = e['failure'] + ','
        trail += item
        if e['failure'] and trail.endswith(item * 3):
            return 'repeat', i + 1, used
    return 'ready', len(events), used
