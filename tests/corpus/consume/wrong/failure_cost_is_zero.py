def cost(e, k):
    return 0 if e['failure'] else e[k]

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    x = y = z = ''
    for i, e in enumerate(events):
        new = {k: used[k] + cost(e, k) for k in used}
        for k in new:
            if new[k] > limits[k]:
                return k, i, used
        used = new
        x, y, z = y, z, e['failure']
        if x and x == y == z:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
