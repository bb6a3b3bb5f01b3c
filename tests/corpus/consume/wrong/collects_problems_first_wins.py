def consume(events, limits):
    used = dict(calls=0, tokens=0, seconds=0)
    problems = []
    n = streak = 0
    last = ''
    for e in events:
        over = [k for k in used if used[k] + e[k] > limits[k]]
        if over:
            problems += over
            streak = 0
            continue
        n += 1
        used = {k: used[k] + e[k] for k in used}
        streak = streak + 1 if last == e['failure'] else 1
        last = e['failure']
        if last and streak > 2:
            problems.append('repeat')
            break
    return (problems[0] if problems else 'ready'), n, used
