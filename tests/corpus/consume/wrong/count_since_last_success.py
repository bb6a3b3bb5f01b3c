def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    errors = []
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        used = {k: used[k] + e[k] for k in used}
        if not e['failure']:
            errors.clear()
            continue
        errors.append(e['failure'])
        if errors.count(e['failure']) >= 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
