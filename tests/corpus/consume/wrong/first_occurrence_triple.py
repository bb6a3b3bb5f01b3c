def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    starts = {}
    prev = ''
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        used = {k: used[k] + e[k] for k in used}
        f = e['failure']
        if f != prev:
            if f not in starts:
                starts[f] = {'first': i}
            else:
                starts[f].setdefault('again', i)
        elif f and i - starts[f].get('again', starts[f]['first']) == 2:
            return 'repeat', i + 1, used
        prev = f
    return 'ready', len(events), used
