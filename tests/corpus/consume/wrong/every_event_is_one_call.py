def consume(events, limits):
    calls = tokens = seconds = 0
    fails = ["", "", ""]
    state = "ready"
    for e in events:
        if calls + 1 > limits["calls"]:
            state = "calls"
            break
        if tokens + e["tokens"] > limits["tokens"]:
            state = "tokens"
            break
        if seconds + e["seconds"] > limits["seconds"]:
            state = "seconds"
            break
        calls += 1
        tokens += e["tokens"]
        seconds += e["seconds"]
        fails = fails[1:] + [e["failure"]]
        if fails[0] != "" and fails[0] == fails[1] == fails[2]:
            state = "repeat"
            break
    return state, calls, {"calls": calls, "tokens": tokens, "seconds": seconds}
