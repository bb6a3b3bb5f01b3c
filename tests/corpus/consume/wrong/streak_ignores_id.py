def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    marks = ''
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(marks), used
        for k in used:
            used[k] += e[k]
        marks += 'X' if e['failure'] else 'O'
        if marks.endswith('XXX'):
            return 'repeat', len(marks), used
    return 'ready', len(marks), used
