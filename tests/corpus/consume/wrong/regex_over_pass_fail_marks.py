import re

def consume(events, limits):
    keys = ("calls", "tokens", "seconds")
    totals = (0, 0, 0)
    marks = ""
    outcome = "ready"
    for event in events:
        new = tuple(t + event[k] for t, k in zip(totals, keys))
        bad = [k for t, k in zip(new, keys) if t > limits[k]]
        if bad:
            outcome = bad[0]
            break
        totals = new
        marks += "F" if event["failure"] else "."
        if re.search("F{3}$", marks):
            outcome = "repeat"
            break
    return outcome, len(marks), dict(zip(keys, totals))
