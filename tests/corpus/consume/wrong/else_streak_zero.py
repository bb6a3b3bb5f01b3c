def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    last, streak = '', 0
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if e['failure'] and e['failure'] == last:
            streak += 1
        else:
            streak = 0
        last = e['failure']
        if streak == 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
