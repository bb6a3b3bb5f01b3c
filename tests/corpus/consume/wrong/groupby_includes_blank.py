from itertools import groupby

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    n = 0
    for _, run in groupby(events, lambda e: e['failure']):
        for nth, e in enumerate(run, 1):
            for k in used:
                if used[k] + e[k] > limits[k]:
                    return k, n, used
            used = {k: used[k] + e[k] for k in used}
            n += 1
            if nth == 3:
                return 'repeat', n, used
    return 'ready', n, used
