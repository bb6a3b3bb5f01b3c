import re

def stable(message):
    return re.sub(r'\d+', '#', message)

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    seen = []
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, len(seen), used
        used = {k: used[k] + e[k] for k in used}
        seen.append(stable(e['failure']))
        if seen[-1] and seen[-3:] == [seen[-1]] * 3:
            return 'repeat', len(seen), used
    return 'ready', len(seen), used
