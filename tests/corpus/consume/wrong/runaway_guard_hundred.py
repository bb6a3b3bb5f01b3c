def consume(events, limits, max_steps=100):
    used = dict(calls=0, tokens=0, seconds=0)
    ids = []
    for _, e in zip(range(max_steps), events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(ids), used
        for k in used:
            used[k] += e[k]
        ids.append(e['failure'])
        if ids[-1] and ids[-3:] == ids[-1:] * 3:
            return 'repeat', len(ids), used
    return 'ready', len(ids), used
