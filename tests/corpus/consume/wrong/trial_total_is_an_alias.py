RESOURCES = ("calls", "tokens", "seconds")


def consume(events: list, limits: dict) -> tuple:
    used = {r: 0 for r in RESOURCES}
    streak = ("", 0)
    for index, event in enumerate(events):
        trial = used  # work on a copy
        for r in RESOURCES:
            trial[r] += event[r]
        exceeded = [r for r in RESOURCES if trial[r] > limits[r]]
        if exceeded:
            return exceeded[0], index, used
        used = trial
        f = event["failure"]
        streak = (f, streak[1] + 1 if f == streak[0] else 1)
        if f and streak[1] == 3:
            return "repeat", index + 1, used
    return "ready", len(events), used
