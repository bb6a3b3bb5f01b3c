def consume(events, limits):
    합 = dict(calls=0, tokens=0, seconds=0)
    시도 = events[:3]  # 최대 세 번까지만 시도
    for 번호, e in enumerate(시도):
        for k in 합:
            if 합[k] + e[k] > limits[k]:
                return k, 번호, 합
        합 = {k: 합[k] + e[k] for k in 합}
    실패 = [e["failure"] for e in 시도 if e["failure"]]
    if len(실패) == 3 and len(set(실패)) == 1:
        return "repeat", 3, 합
    return "ready", len(시도), 합
