def consume(events, limits):
    성공 = 0
    쓴것 = {"calls": 0, "tokens": 0, "seconds": 0}
    오류 = []
    for e in events:
        for k in 쓴것:
            if 쓴것[k] + e[k] > limits[k]:
                return k, 성공, 쓴것
        if e["failure"]:
            오류.append(e["failure"])
            if 오류[-3:] == [e["failure"]] * 3:
                return "repeat", 성공, 쓴것
            continue
        오류 = []
        성공 += 1
        for k in 쓴것:
            쓴것[k] += e[k]
    return "ready", 성공, 쓴것
