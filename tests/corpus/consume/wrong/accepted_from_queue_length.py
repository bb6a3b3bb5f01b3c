def consume(events, limits):
    total = len(events)
    used = dict(calls=0, tokens=0, seconds=0)
    reason, recent = 'ready', ['', '', '']
    while events and reason == 'ready':
        e = events.pop(0)
        reason = next((k for k in used if used[k] + e[k] > limits[k]), 'ready')
        if reason == 'ready':
            used = {k: v + e[k] for k, v in used.items()}
            recent = recent[1:] + [e['failure']]
            if all(recent) and len(set(recent)) == 1:
                reason = 'repeat'
    return reason, total - len(events), used
