def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    i = 0
    while i < len(events):
        # 실행 전에 예산 확인
        for name in used:
            if used[name] > limits[name]:
                return name, i, used
        for name in used:
            used[name] += events[i][name]
        i += 1
        if i >= 3:
            a, b, c = [e["failure"] for e in events[i - 3:i]]
            if a != "" and a == b and b == c:
                return "repeat", i, used
    return "ready", i, used
