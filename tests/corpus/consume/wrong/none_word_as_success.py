def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    labels = [e['failure'] or 'none' for e in events]
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        used = {k: used[k] + e[k] for k in used}
        if i >= 2 and labels[i] != 'none' and labels[i] == labels[i-1] == labels[i-2]:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
