def consume(events, limits):
    keys = ('calls', 'tokens', 'seconds')
    left = dict(limits)
    reason, n, streak, prev = 'ready', 0, 0, ''
    for e in events:
        after = {k: limits[k] - e[k] for k in keys}
        short = [k for k in keys if after[k] < 0]
        if short:
            reason = short[0]
            break
        left = after
        n += 1
        streak = streak + 1 if prev == e['failure'] else 1
        prev = e['failure']
        if prev and streak == 3:
            reason = 'repeat'
            break
    return reason, n, {k: limits[k] - left[k] for k in keys}
