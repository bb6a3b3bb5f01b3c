def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    n, last, streak = 0, '', 0
    for e in events:
        streak = streak + 1 if e['failure'] == last else 1
        last = e['failure']
        if last and streak == 3:
            return 'repeat', n, used
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, n, used
        used = {k: used[k] + e[k] for k in used}
        n += 1
    return 'ready', n, used
