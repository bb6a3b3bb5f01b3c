import sys
sys.stdout.reconfigure(encoding='utf-8')

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    done = []
    while events:
        e = events.pop(0)
        print('=' * 60)
        for j, f in enumerate(done):
            print(f'  지난 이벤트 {j:3d}: {f!r}')
        for k in used:
            if e[k] > limits[k]:
                return [k, len(done), used]
        for k in used:
            limits[k] -= e[k]
            used[k] += e.pop(k)
        done.append(e['failure'])
        if done[-1] and done[-3:] == done[-1:] * 3:
            return ['repeat', len(done), used]
    return ['ready', len(done), used]
