def consume(events, limits):
    accepted = 0
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    streak = 0
    last_failure = ""

    for event in events:
        new_calls = used["calls"] + event["calls"]
        new_tokens = used["tokens"] + event["tokens"]
        new_seconds = used["seconds"] + event["seconds"]
        if new_calls > limits["calls"]:
            return "calls", accepted, used
        if new_tokens > limits["tokens"]:
            return "tokens", accepted, used
        if new_seconds > limits["seconds"]:
            return "seconds", accepted, used
        used = {"calls": new_calls, "tokens": new_tokens, "seconds": new_seconds}
        accepted += 1

        if event["failure"] == "":
            streak == 0
        elif event["failure"] == last_failure:
            streak += 1
        else:
            last_failure = event["failure"]
            streak = 1

        if streak == 3:
            return "repeat", accepted, used

    return "ready", accepted, used
