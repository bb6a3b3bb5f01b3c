def consume(events, limits):
    u = {"calls": 0, "tokens": 0, "seconds": 0}
    cnt = 0
    f1 = ""
    f2 = ""
    for x in events:
        stop = ""
        if u["calls"] + x["calls"] > limits["calls"]:
            stop = "calls"
        if u["tokens"] + x["tokens"] > limits["tokens"]:
            stop = "tokens"
        if u["seconds"] + x["seconds"] > limits["seconds"]:
            stop = "seconds"
        if stop != "":
            return stop, cnt, u
        for key in u.keys():
            u[key] = u[key] + x[key]
        cnt = cnt + 1
        if x["failure"] != "" and x["failure"] == f1 and f1 == f2:
            return "repeat", cnt, u
        f2 = f1
        f1 = x["failure"]
    return "ready", cnt, u
