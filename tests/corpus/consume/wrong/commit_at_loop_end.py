def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    ids = []
    for e in events:
        nxt = {k: used[k] + e[k] for k in used}
        for k in nxt:
            if nxt[k] > limits[k]:
                return k, len(ids), used
        ids.append(e['failure'])
        if ids[-1] and ids[-3:].count(ids[-1]) == 3:
            return 'repeat', len(ids), used
        used = nxt
    return 'ready', len(ids), used
