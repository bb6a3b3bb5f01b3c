from collections import defaultdict
KEYS = ('calls', 'tokens', 'seconds')

def consume(events, limits):
    tally = defaultdict(int)
    reason, n, last = 'ready', 0, ''
    for e in events:
        over = [k for k in KEYS if tally[k] + e[k] > limits[k]]
        if over:
            reason = over[0]
            break
        for k in KEYS:
            tally[k] += e[k]
        n += 1
        if e['failure'] != last:
            tally[last] = 0
        last = e['failure']
        tally[last] += 1
        if last and tally[last] == 3:
            reason = 'repeat'
            break
    return reason, n, {k: tally[k] for k in KEYS}
