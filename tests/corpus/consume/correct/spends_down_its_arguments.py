def consume(events, limits):
    start = limits.copy()
    events.reverse()
    failures = []
    reason = None
    while events and reason is None:
        cost = events.pop()
        failure = cost.pop("failure")
        short = [k for k in ("calls", "tokens", "seconds") if cost[k] > limits[k]]
        if short:
            reason = short[0]
        else:
            for k in limits:
                limits[k] -= cost[k]
            failures.insert(0, failure)
            if failure != "" and failures[:3].count(failure) == 3:
                reason = "repeat"
    return reason or "ready", len(failures), {k: start[k] - limits[k] for k in start}
