def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    lives, n = 3, 0
    while lives and n < len(events):
        e = events[n]
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, n, used
        used = {k: used[k] + e[k] for k in used}
        lives -= bool(e['failure'])
        n += 1
    return ('ready' if lives else 'repeat'), n, used
