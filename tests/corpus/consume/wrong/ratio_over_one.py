def load(total, limit):
    if total > 2 * limit:
        return 2.0
    return total / limit if limit else 0.0

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    ids = []
    for e in events:
        for k in used:
            if load(used[k] + e[k], limits[k]) > 1:
                return k, len(ids), used
        used = {k: used[k] + e[k] for k in used}
        ids.append(e['failure'])
        if ids[-1] and ids[-3:] == ids[-1:] * 3:
            return 'repeat', len(ids), used
    return 'ready', len(ids), used
