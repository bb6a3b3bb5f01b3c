import json, sys

def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    ok = 0
    errs = []
    for ev in events:
        for k in ['calls', 'tokens', 'seconds']:
            if used[k] + ev[k] > limits[k]:
                return k, ok, used
            used[k] += ev[k]
        ok += 1
        if ev['failure'] == '':
            errs = []
        elif errs and errs[0] == ev['failure']:
            errs.append(ev['failure'])
        else:
            errs = [ev['failure']]
        if len(errs) == 3:
            return 'repeat', ok, used
    return 'ready', ok, used

inp = json.load(sys.stdin)
res = consume(inp['events'], inp['limits'])
print(res[0], res[1], *res[2].values())
