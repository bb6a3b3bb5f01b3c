def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    for i, e in enumerate(events):
        excess = {k: used[k] + e[k] - limits[k] for k in used}
        worst = max(excess, key=excess.get)
        if excess[worst] > 0:
            return worst, i, used
        used = {k: used[k] + e[k] for k in used}
        if i > 1 and e['failure'] and all(x['failure'] == e['failure'] for x in events[i-2:i]):
            return 'repeat', i + 1, used
    return 'ready', len(events), used
