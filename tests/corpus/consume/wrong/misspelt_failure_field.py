def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0
    last, streak = "", 0
    for event in events:
        for name in used:
            if used[name] + event[name] > limits[name]:
                return name, accepted, used
        used = {name: used[name] + event[name] for name in used}
        accepted += 1
        problem = event["failures"]
        streak = streak + 1 if problem == last else 1
        last = problem
        if problem and streak == 3:
            return "repeat", accepted, used
    return "ready", accepted, used
