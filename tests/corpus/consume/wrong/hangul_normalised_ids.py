import unicodedata

def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    last, run = '', 0
    for i, e in enumerate(events):
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        name = unicodedata.normalize('NFC', e['failure'])  # 맥에서 자모가 분리됨
        run = run + 1 if name == last else 1
        last = name
        if name and run == 3:
            return 'repeat', i + 1, used
    return 'ready', len(events), used
