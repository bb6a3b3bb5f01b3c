def stop_reason(done, used, limits):
    tail = [e['failure'] for e in done[-3:]]
    if tail[0] and tail.count(tail[0]) == 3:
        return 'repeat'
    for k in used:
        if used[k] > limits[k]:
            return k

def consume(events, limits):
    done = []
    used = dict.fromkeys(['calls', 'tokens', 'seconds'], 0)
    for e in events:
        done.append(e)
        used = {k: sum(d[k] for d in done) for k in used}
        why = stop_reason(done, used, limits)
        if why:
            return why, len(done), used
    return 'ready', len(done), used
