import json

def run(data):
    lim = data["limits"]
    use = {"calls": 0, "tokens": 0, "seconds": 0}
    acc = 0
    prev, streak = "", 0
    for e in data["events"]:
        for k in use:
            if use[k] + e[k] > lim[k]:
                return k, acc, use
        acc += 1
        for k in use:
            use[k] += e[k]
        if e["failure"] != prev:
            prev, streak = e["failure"], 1
        if prev:
            streak += 1
            if streak >= 3:
                return "repeat", acc, use
    return "ready", acc, use

r, a, u = run(json.loads(input()))
print(" ".join(map(str, [r, a, *u.values()])))
