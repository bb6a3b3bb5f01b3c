def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    n, stuck, a, b = 0, False, '', ''
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, n, used
        if stuck:
            break
        for k in used:
            used[k] += e[k]
        n += 1
        stuck = a != '' and a == b == e['failure']
        a, b = b, e['failure']
    return 'repeat' if stuck else 'ready', n, used
