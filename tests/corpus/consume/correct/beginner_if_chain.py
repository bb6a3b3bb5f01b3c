import json

def consume(events, limits):
    calls = 0
    tokens = 0
    seconds = 0
    accepted = 0
    last = ""
    count = 0
    reason = "ready"
    for i in range(len(events)):
        if calls + events[i]["calls"] > limits["calls"]:
            reason = "calls"
            break
        elif tokens + events[i]["tokens"] > limits["tokens"]:
            reason = "tokens"
            break
        elif seconds + events[i]["seconds"] > limits["seconds"]:
            reason = "seconds"
            break
        calls = calls + events[i]["calls"]
        tokens = tokens + events[i]["tokens"]
        seconds = seconds + events[i]["seconds"]
        accepted = accepted + 1
        if events[i]["failure"] == "":
            count = 0
        elif events[i]["failure"] == last:
            count = count + 1
        else:
            count = 1
        last = events[i]["failure"]
        if count == 3:
            reason = "repeat"
            break
    return reason, accepted, {"calls": calls, "tokens": tokens, "seconds": seconds}

data = json.loads(input())
r, a, u = consume(data["events"], data["limits"])
print(r, a, u["calls"], u["tokens"], u["seconds"])
