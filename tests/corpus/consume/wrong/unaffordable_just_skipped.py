def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    ok = 0
    p1 = p2 = ''
    for e in events:
        if any(used[k] + e[k] > limits[k] for k in used):
            print('too expensive:', e)
            continue
        ok += 1
        for k in used:
            used[k] += e[k]
        if p1 and p1 == p2 == e['failure']:
            return 'repeat', ok, used
        p1, p2 = p2, e['failure']
    return 'ready', ok, used
