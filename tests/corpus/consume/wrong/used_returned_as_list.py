def consume(events, limits):
    keys = ["calls", "tokens", "seconds"]
    used = [0, 0, 0]
    seen = []
    for e in events:
        nxt = [u + e[k] for u, k in zip(used, keys)]
        for value, k in zip(nxt, keys):
            if value > limits[k]:
                return k, len(seen), used
        used = nxt
        seen.append(e["failure"])
        if e["failure"] and seen[-3:].count(e["failure"]) == 3:
            return "repeat", len(seen), used
    return "ready", len(seen), used
