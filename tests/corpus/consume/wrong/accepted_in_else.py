def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    accepted = streak = 0
    last = None
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, accepted, used
        for k in used:
            used[k] += e[k]
        if e['failure']:
            streak = streak + 1 if last == e['failure'] else 1
            if streak == 3:
                return 'repeat', accepted, used
        else:
            accepted += 1
        last = e['failure']
    return 'ready', accepted, used
