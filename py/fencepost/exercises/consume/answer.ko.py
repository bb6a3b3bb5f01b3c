RESOURCES = ["calls", "tokens", "seconds"]


def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0
    streak = 0
    previous = ""

    for event in events:
        # 실행하기 전: 한도 안에 들어가는가?
        for name in RESOURCES:
            if used[name] + event[name] > limits[name]:
                return name, accepted, used

        # 실행합니다. 실패해도 비용은 냅니다.
        for name in RESOURCES:
            used[name] += event[name]
        accepted += 1

        # 실행한 뒤: 같은 실패가 세 번째인가?
        failure = event["failure"]
        if failure == "":
            streak = 0
        elif failure == previous:
            streak += 1
        else:
            streak = 1
        previous = failure
        if streak == 3:
            return "repeat", accepted, used

    return "ready", accepted, used
