def over_budget(used, event, limits):
    """Return the name of the first resource that would be exceeded."""
    for name in ("calls", "tokens", "seconds"):
        if used[name] + event[name] > limits[name]:
            return name
    return None


def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    errors = []
    accepted = 0
    for event in events:
        name = over_budget(used, event, limits)
        if name is not None:
            return name, accepted, used
        used = {k: used[k] + event[k] for k in used}
        accepted += 1
        if event["failure"] == "":
            errors.clear()
            continue
        errors.append(event["failure"])
        if errors.count(event["failure"]) == 3:
            return "repeat", accepted, used
    return "ready", accepted, used
