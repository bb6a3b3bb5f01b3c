def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    횟수 = 0
    for e in events:
        for k in used:
            if used[k] + e[k] > limits[k]:
                return k, 횟수, used
        for k in used:
            used[k] += e[k]
        횟수 += 1
        if 횟수 == 3:  # 세 번 반복하면 중단
            return 'repeat', 횟수, used
    return 'ready', 횟수, used
