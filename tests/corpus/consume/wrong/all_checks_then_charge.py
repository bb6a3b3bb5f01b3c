def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    done = []
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(done), used
        if e['failure'] and done[-2:] == [e['failure']] * 2:
            return 'repeat', len(done), used
        for k in used:
            used[k] += e[k]
        done.append(e['failure'])
    return 'ready', len(done), used
