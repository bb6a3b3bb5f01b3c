def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    accepted, streak, last = 0, 0, ''
    for e in events:
        for k in ('calls', 'tokens', 'seconds'):
            if used[k] + e[k] > limits[k]:
                return k, accepted, used
            used[k] += e[k]
        accepted += 1
        if e['failure'] != last:
            streak, last = 0, e['failure']
        if last:
            streak += 1
        if streak == 3:
            return 'repeat', accepted, used
    return 'ready', accepted, used
