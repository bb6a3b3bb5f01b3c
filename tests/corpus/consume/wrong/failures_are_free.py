def 비용(e):
    # 실패한 호출은 과금되지 않는다
    if e["failure"]:
        return {"calls": 0, "tokens": 0, "seconds": 0}
    return {"calls": e["calls"], "tokens": e["tokens"], "seconds": e["seconds"]}

def consume(events, limits):
    누적 = {"calls": 0, "tokens": 0, "seconds": 0}
    결과들 = []
    for e in events:
        초과 = [k for k, v in 비용(e).items() if 누적[k] + v > limits[k]]
        if len(초과) > 0:
            return 초과[0], len(결과들), 누적
        for k, v in 비용(e).items():
            누적[k] += v
        결과들.append(e["failure"])
        if e["failure"] and 결과들[-3:].count(e["failure"]) == 3:
            return "repeat", len(결과들), 누적
    return "ready", len(결과들), 누적
