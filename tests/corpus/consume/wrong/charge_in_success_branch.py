def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    n = 0
    run = []
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, n, used
        n += 1
        if e['failure'] == '':
            run = []
            for k in used:
                used[k] += e[k]
        else:
            run = [f for f in run if f == e['failure']] + [e['failure']]
            if len(run) == 3:
                return 'repeat', n, used
    return 'ready', n, used
