def consume(events, limits):
    calls, tokens, seconds = 0, 0, 0
    done = 0
    err, err_count = "", 0
    why = "ready"
    for ev in events:
        too_many = calls + ev["calls"] > limits["calls"]
        too_long = tokens + ev["tokens"] > limits["tokens"]
        timed_out = ev["seconds"] > limits["seconds"]
        if too_many or too_long or timed_out:
            why = "calls" if too_many else "tokens" if too_long else "seconds"
            break
        calls += ev["calls"]
        tokens += ev["tokens"]
        seconds += ev["seconds"]
        done += 1
        if ev["failure"] != err:
            err, err_count = ev["failure"], 0
        if err:
            err_count += 1
        if err_count > 2:
            why = "repeat"
            break
    return why, done, dict(calls=calls, tokens=tokens, seconds=seconds)
