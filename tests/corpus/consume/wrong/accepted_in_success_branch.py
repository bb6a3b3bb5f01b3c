def consume(events, limits):
    spent = {"calls": 0, "tokens": 0, "seconds": 0}
    good = 0
    bad = {}
    queue = list(events)
    while queue:
        job = queue.pop(0)
        for what in spent:
            if spent[what] + job[what] > limits[what]:
                return [what, good, spent]
        for what in spent:
            spent[what] += job[what]
        if job["failure"]:
            bad = {job["failure"]: bad.get(job["failure"], 0) + 1}
            if bad[job["failure"]] == 3:
                return ["repeat", good, spent]
        else:
            good += 1
            bad = {}
    return ["ready", good, spent]
