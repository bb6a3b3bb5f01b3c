def consume(events, limits):
    reason = "ready"
    accepted = 0
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    last_id = ""
    repeats = 0
    for e in events:
        for r in used:
            if used[r] + e[r] > limits[r]:
                reason = r
                break  # stop here
        else:
            for r in used:
                used[r] += e[r]
            accepted += 1
            if not e["failure"]:
                repeats = 0
            elif e["failure"] == last_id:
                repeats += 1
            else:
                repeats = 1
            last_id = e["failure"]
            if repeats == 3:
                reason = "repeat"
                break
    return reason, accepted, used
