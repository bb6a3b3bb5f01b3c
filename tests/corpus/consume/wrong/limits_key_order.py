def consume(events, limits):
    used = dict.fromkeys(limits, 0)
    tail = []
    for i, e in enumerate(events):
        for k, cap in limits.items():
            if used[k] + e[k] > cap:
                return k, i, used
        for k in limits:
            used[k] += e[k]
        tail = tail[-2:] + [e['failure']]
        if e['failure'] and tail.count(e['failure']) == 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
