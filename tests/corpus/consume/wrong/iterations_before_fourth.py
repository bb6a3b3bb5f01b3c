def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    n, same, last = 0, 0, ''
    for e in events:
        if n >= limits.get('iterations', 3):
            return 'iterations', n, used
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, n, used
        for k in used:
            used[k] += e[k]
        n += 1
        same = same + 1 if last == e['failure'] else 1
        last = e['failure']
        if last and same == 3:
            return 'repeat', n, used
    return 'ready', n, used
