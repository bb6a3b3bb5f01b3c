def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    n = run = 0
    prev = ''
    for e in events:
        needs = [k for k in used if e[k]]
        for k in needs:
            if used[k] + e[k] >= limits[k]:
                return k, n, used
        for k in needs:
            used[k] += e[k]
        n += 1
        run = run + 1 if e['failure'] == prev else 1
        prev = e['failure']
        if prev and run == 3:
            return 'repeat', n, used
    return 'ready', n, used
