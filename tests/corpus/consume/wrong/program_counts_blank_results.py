import json, sys
data = json.load(sys.stdin)
used = dict(calls=0, tokens=0, seconds=0)
results = []
reason = 'ready'
for e in data['events']:
    over = [k for k in used if used[k] + e[k] > data['limits'][k]]
    if over:
        reason = over[0]
        break
    for k in used:
        used[k] += e[k]
    results.append(e['failure'])
    if results[-1] and results[-3:] == [results[-1]] * 3:
        reason = 'repeat'
        break
print(reason, results.count(''), *used.values())
