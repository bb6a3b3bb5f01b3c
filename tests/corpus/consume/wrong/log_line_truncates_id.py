def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    log = []
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(log), used
        for k in used:
            used[k] += e[k]
        log.append('failure=%.60s' % e['failure'])
        if e['failure'] and log[-3:].count(log[-1]) == 3:
            return 'repeat', len(log), used
    return 'ready', len(log), used
