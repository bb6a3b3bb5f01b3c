import sys

def key(s):
    return sys.intern(s) if s.isascii() else s

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    last, run = None, 0
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        f = key(e['failure'])
        run = run + 1 if f is last else 1
        last = f
        if f and run == 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
