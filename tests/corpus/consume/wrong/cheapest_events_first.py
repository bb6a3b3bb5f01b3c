def consume(events, limits):
    # fit as many as possible into the budget
    events.sort(key=lambda e: e["tokens"])
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    taken = 0
    while taken < len(events):
        e = events[taken]
        for res in used:
            if used[res] + e[res] > limits[res]:
                return res, taken, used
        for res in used:
            used[res] += e[res]
        taken += 1
        if taken >= 3 and e["failure"]:
            if events[taken - 2]["failure"] == events[taken - 3]["failure"] == e["failure"]:
                return "repeat", taken, used
    return "ready", taken, used
