import math

def consume(events, limits):
    cap = {k: limits.get(k) or math.inf for k in ('calls', 'tokens', 'seconds')}
    used = dict.fromkeys(cap, 0)
    seen = ('', '')
    for i, e in enumerate(events):
        for k, c in cap.items():
            if used[k] + e[k] > c:
                return k, i, used
        used = {k: used[k] + e[k] for k in cap}
        f = e['failure']
        if f and seen == (f, f):
            return 'repeat', i + 1, used
        seen = (seen[1], f)
    return 'ready', len(events), used
