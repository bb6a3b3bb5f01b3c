def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    for n, e in enumerate(events, 1):
        for k in used:
            if e[k] > limits[k] - used[k]:
                return k, n, used
        for k in used:
            used[k] += e[k]
        if n >= 3 and e['failure'] and events[n-2]['failure'] == events[n-3]['failure'] == e['failure']:
            return 'repeat', n, used
    return 'ready', len(events), used
