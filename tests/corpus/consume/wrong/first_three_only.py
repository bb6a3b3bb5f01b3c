MAX_TRIES = 3

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    tried = []
    for e in events[:MAX_TRIES]:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(tried), used
        used = {k: used[k] + e[k] for k in used}
        tried.append(e['failure'])
    if len(tried) == 3 and all(tried) and len(set(tried)) == 1:
        return 'repeat', 3, used
    return 'ready', len(tried), used
