def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    history = []
    for e in events:
        bad = next((k for k in used if used[k] + e[k] > limits[k]), None)
        if bad:
            return bad, len(history), used
        used = {k: used[k] + e[k] for k in used}
        stuck = e['failure'] and history[-3:] == [e['failure']] * 3
        history.append(e['failure'])
        if stuck:
            return 'repeat', len(history), used
    return 'ready', len(history), used
