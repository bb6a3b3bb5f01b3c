def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    reason = 'ready'
    ran = []
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                reason = k
                break
        else:
            for k in used:
                used[k] += e[k]
            ran.append(e['failure'])
            if ran[-1] and ran[-3:] == ran[-1:] * 3:
                return 'repeat', len(ran), used
    return reason, len(ran), used
