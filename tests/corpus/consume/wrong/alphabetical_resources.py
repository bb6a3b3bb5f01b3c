def consume(events, limits):
    used = {k: 0 for k in sorted(limits)}
    n = c = 0
    f = ''
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, n, used
        for k in used:
            used[k] += e[k]
        n += 1
        c = c + 1 if f == e['failure'] else 1
        f = e['failure']
        if f and c == 3:
            return 'repeat', n, used
    return 'ready', n, used
