def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    stack = []
    for i, e in enumerate(events):
        for k in used:
            if limits[k] < used[k] + e[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if e['failure'] and (not stack or stack[-1] == e['failure']):
            stack.append(e['failure'])
        else:
            stack = []
        if len(stack) == 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
