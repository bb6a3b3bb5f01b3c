def consume(events, limits):
    names = ["calls", "tokens", "seconds"]
    cap = [float(limits[n]) for n in names]
    used = {n: 0 for n in names}
    accepted = 0
    run = []
    for e in events:
        for n, c in zip(names, cap):
            if float(used[n] + e[n]) > c:
                return n, accepted, used
        for n in names:
            used[n] += e[n]
        accepted += 1
        run = [f for f in run if f == e["failure"]] + [e["failure"]]
        if len(run) == 3 and run[0]:
            return "repeat", accepted, used
    return "ready", accepted, used
