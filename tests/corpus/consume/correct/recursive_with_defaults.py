def consume(events, limits, spent=(0, 0, 0), history=()):
    names = ("calls", "tokens", "seconds")
    used = dict(zip(names, spent))
    if len(history) >= 3 and history[-1] and history[-1] == history[-2] == history[-3]:
        return "repeat", len(history), used
    if not events:
        return "ready", len(history), used
    head, *tail = events
    for name in names:
        if used[name] + head[name] > limits[name]:
            return name, len(history), used
    spent = tuple(used[name] + head[name] for name in names)
    return consume(tail, limits, spent, history + (head["failure"],))
