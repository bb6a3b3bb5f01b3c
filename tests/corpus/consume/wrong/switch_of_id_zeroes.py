def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    prev, streak, n = '', 0, 0
    for e in events:
        over = [k for k in used if used[k] + e[k] > limits[k]]
        if over:
            return over[0], n, used
        used = {k: used[k] + e[k] for k in used}
        n += 1
        now = e['failure']
        if now == '' or (prev != '' and now != prev):
            streak = 0
        else:
            streak += 1
        prev = now
        if streak >= 3:
            return 'repeat', n, used
    return 'ready', n, used
