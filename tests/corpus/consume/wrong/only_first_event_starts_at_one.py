def consume(events, limits):
    사용 = {"calls": 0, "tokens": 0, "seconds": 0}
    횟수 = 0
    for i in range(len(events)):
        지금 = events[i]
        for 키 in 사용:
            if 사용[키] + 지금[키] > limits[키]:
                return 키, i, 사용
        for 키 in 사용:
            사용[키] += 지금[키]
        if 지금["failure"] != "" and (i == 0 or 지금["failure"] == events[i - 1]["failure"]):
            횟수 += 1
        else:
            횟수 = 0  # 달라지면 초기화
        if 횟수 == 3:
            return "repeat", i + 1, 사용
    return "ready", len(events), 사용
