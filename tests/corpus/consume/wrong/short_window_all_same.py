from collections import deque

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    window = deque(maxlen=3)
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        used = {k: used[k] + e[k] for k in used}
        window.append(e['failure'])
        if len(window) > 1 and window[0] and len(set(window)) == 1:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
