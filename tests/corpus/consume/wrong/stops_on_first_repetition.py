def consume(events, limits):
    tally = {"calls": 0, "tokens": 0, "seconds": 0}
    n = 0
    for before, now in zip([{"failure": ""}] + events, events):
        for field in tally:
            if tally[field] + now[field] > limits[field]:
                return field, n, tally
        for field in tally:
            tally[field] += now[field]
        n += 1
        if now["failure"] and now["failure"] == before["failure"]:
            return "repeat", n, tally
    return "ready", n, tally
