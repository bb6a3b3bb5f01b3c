def consume(events, limits):
    used = {'calls': 0, 'tokens': 0, 'seconds': 0}
    accepted, same, before = 0, 0, None
    for item in events:
        # 1. budget
        for r in used:
            if used[r] + item[r] > limits[r]:
                return r, accepted, used
        accepted += 1
        # 2. repeats
        same = same + 1 if item['failure'] == before else 1
        before = item['failure']
        if same == 3 and before != '':
            return 'repeat', accepted, used
        # 3. pay
        for r in used:
            used[r] += item[r]
    return 'ready', accepted, used
