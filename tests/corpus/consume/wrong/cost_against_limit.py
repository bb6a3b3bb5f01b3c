def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    fails = []
    for e in events:
        for k in used:
            if e[k] > limits[k]:
                return k, len(fails), used
        for k in used:
            used[k] += e[k]
        fails.append(e['failure'])
        if e['failure'] and fails[-3:] == [e['failure']] * 3:
            return 'repeat', len(fails), used
    return 'ready', len(fails), used
