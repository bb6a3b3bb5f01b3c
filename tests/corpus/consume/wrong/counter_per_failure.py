from collections import Counter

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    seen = Counter()
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, seen.total(), used
        for k in used:
            used[k] += e[k]
        seen[e['failure']] += 1
        if e['failure'] and seen[e['failure']] == 3:
            return 'repeat', seen.total(), used
    return 'ready', seen.total(), used
