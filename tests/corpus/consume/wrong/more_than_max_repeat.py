MAX_REPEAT = 3

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    streak = {}
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        f = e['failure']
        streak = {f: streak.get(f, 0) + 1}
        if f and streak[f] > MAX_REPEAT:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
