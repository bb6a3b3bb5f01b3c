def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    last, streak = '', 0
    for i, e in enumerate(events):
        if last and streak >= 3:
            return 'repeat', i, used
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        streak = streak + 1 if e['failure'] == last else 1
        last = e['failure']
    return 'ready', len(events), used
