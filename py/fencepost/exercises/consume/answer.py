RESOURCES = ["calls", "tokens", "seconds"]


def consume(events, limits):
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0
    streak = 0
    previous = ""

    for event in events:
        # Before it runs: would it fit?
        for name in RESOURCES:
            if used[name] + event[name] > limits[name]:
                return name, accepted, used

        # It runs, and is paid for even if it fails.
        for name in RESOURCES:
            used[name] += event[name]
        accepted += 1

        # After it ran: is this the third time in a row?
        failure = event["failure"]
        if failure == "":
            streak = 0
        elif failure == previous:
            streak += 1
        else:
            streak = 1
        previous = failure
        if streak == 3:
            return "repeat", accepted, used

    return "ready", accepted, used
