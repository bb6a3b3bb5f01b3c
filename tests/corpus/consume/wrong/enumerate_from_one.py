from collections import deque


def consume(events, limits):
    used = dict.fromkeys(["calls", "tokens", "seconds"], 0)
    window = deque(["", "", ""], maxlen=3)
    for number, event in enumerate(events, start=1):
        for key, value in used.items():
            if value + event[key] > limits[key]:
                return key, number, used
        used = {key: value + event[key] for key, value in used.items()}
        window.append(event["failure"])
        if event["failure"] and window.count(event["failure"]) == 3:
            return "repeat", number, used
    return "ready", len(events), used
