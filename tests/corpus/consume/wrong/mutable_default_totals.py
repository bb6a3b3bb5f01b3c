def consume(events, limits, used={"calls": 0, "tokens": 0, "seconds": 0}):
    log = []
    for ev in events:
        over = [k for k in used if used[k] + ev[k] > limits[k]]
        if over:
            return over[0], len(log), dict(used)
        for k in used:
            used[k] += ev[k]
        log.append(ev["failure"])
        if log[-1] and log[-3:] == [log[-1]] * 3:
            return "repeat", len(log), dict(used)
    return "ready", len(log), dict(used)
