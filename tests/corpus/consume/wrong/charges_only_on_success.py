def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0
    current, length = None, 0
    for event in events:
        for resource in used:
            if used[resource] + event[resource] > limits[resource]:
                return resource, accepted, used
        accepted += 1
        match event["failure"]:
            case "":
                current, length = None, 0
                for resource in used:
                    used[resource] += event[resource]
            case same if same == current:
                length += 1
            case other:
                current, length = other, 1
        if length == 3:
            return "repeat", accepted, used
    return "ready", accepted, used
