def consume(events, limits):
    c = t = s = 0
    past = []
    result = "ready"
    for ev in events:
        if c + ev["calls"] > limits["calls"]:
            result = "calls"
        elif t + ev["tokens"] > limits["tokens"]:
            result = "tokens"
        elif s + ev["seconds"] > limits["seconds"]:
            result = "seconds"
        else:
            c += ev["calls"]
            t += ev["tokens"]
            s += ev["seconds"]
            f = ev["failure"]
            if f and past[-3:] == [f, f, f]:
                result = "repeat"
            past.append(f)
        if result != "ready":
            break
    return result, len(past), {"calls": c, "tokens": t, "seconds": s}
