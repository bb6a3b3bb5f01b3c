def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    a = b = ''
    for i, e in enumerate(events):
        # 실행 전에 검사
        for k in used:
            if used[k] > limits[k]:
                return k, i, used
        for k in used:
            used[k] += e[k]
        if a == b == e['failure'] != '':
            return 'repeat', i + 1, used
        a, b = b, e['failure']
    return 'ready', len(events), used
