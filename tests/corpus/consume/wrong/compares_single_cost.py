KINDS = "calls tokens seconds".split()

def total(events):
    return {k: sum(e[k] for e in events) for k in KINDS}

def consume(events, limits):
    for i, e in enumerate(events):
        for k in KINDS:
            if e[k] > limits[k]:
                return k, i, total(events[:i])
        if i > 1 and e["failure"] and all(x["failure"] == e["failure"] for x in events[i-2:i]):
            return "repeat", i + 1, total(events[:i+1])
    return "ready", len(events), total(events)
