def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    a = b = ''
    for i, e in enumerate(events):
        if not any(e.values()):
            continue  # nothing to charge, nothing failed
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        used = {k: used[k] + e[k] for k in used}
        if a and a == b == e['failure']:
            return 'repeat', i + 1, used
        a, b = b, e['failure']
    return 'ready', len(events), used
