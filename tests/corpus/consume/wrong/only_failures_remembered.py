def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    failures = []
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if e['failure']:
            failures.append(e['failure'])
        if len(failures) > 2 and len(set(failures[-3:])) == 1:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
