def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    log = []
    for e in events:
        trial = used
        for k in trial:
            trial[k] += e[k]
        over = [k for k in trial if trial[k] > limits[k]]
        if over:
            return over[0], len(log), used
        used = trial
        log.append(e['failure'])
        if e['failure'] and log[-3:].count(e['failure']) == 3:
            return 'repeat', len(log), used
    return 'ready', len(log), used
