def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    ids = []
    for e in events:
        for k in used:
            room = limits[k] - used[k] - e[k]
            if not room > 0:
                return k, len(ids), used
        used = {k: used[k] + e[k] for k in used}
        ids.append(e['failure'])
        if ids[-1] and ids[-3:] == [ids[-1]] * 3:
            return 'repeat', len(ids), used
    return 'ready', len(ids), used
