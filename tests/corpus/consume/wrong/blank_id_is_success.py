def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    last, streak = None, 0
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if not e['failure'].strip():
            last, streak = None, 0
        elif e['failure'] == last:
            streak += 1
        else:
            last, streak = e['failure'], 1
        if streak == 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
