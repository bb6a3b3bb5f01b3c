def gate(e, used, limits, past):
    for k in used:
        if used[k] + e[k] > limits[k]:
            return k
    if len(past) >= 3 and past[-1] == past[-2] == past[-3] != '':
        return 'repeat'

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    past = []
    for e in events:
        if why := gate(e, used, limits, past):
            return why, len(past), used
        past.append(e['failure'])
        used = {k: used[k] + e[k] for k in used}
    return 'ready', len(past), used
