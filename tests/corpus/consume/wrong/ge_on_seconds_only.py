def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0
    prev = ""
    n = 0
    for event in events:
        if used["calls"] + event["calls"] > limits["calls"]:
            return ("calls", accepted, used)
        if used["tokens"] + event["tokens"] > limits["tokens"]:
            return ("tokens", accepted, used)
        if used["seconds"] + event["seconds"] >= limits["seconds"]:
            return ("seconds", accepted, used)
        used["calls"] += event["calls"]
        used["tokens"] += event["tokens"]
        used["seconds"] += event["seconds"]
        accepted += 1
        if event["failure"] != "" and event["failure"] == prev:
            n += 1
        else:
            n = 1
        prev = event["failure"]
        if n == 3:
            return ("repeat", accepted, used)
    return ("ready", accepted, used)
