def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    ids = []
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(ids), used
        if all(0 < limits[k] == used[k] for k in used):
            return 'calls', len(ids), used  # wallet is empty
        used = {k: used[k] + e[k] for k in used}
        ids.append(e['failure'])
        if ids[-1] and ids[-3:] == [ids[-1]] * 3:
            return 'repeat', len(ids), used
    return 'ready', len(ids), used
