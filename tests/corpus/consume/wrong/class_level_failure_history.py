class Guard:
    history = []

    def __init__(self, limits):
        self.limits = limits
        self.used = {"calls": 0, "tokens": 0, "seconds": 0}
        self.accepted = 0

    def admit(self, event):
        for k in self.used:
            if self.used[k] + event[k] > self.limits[k]:
                return k
        for k in self.used:
            self.used[k] += event[k]
        self.accepted += 1
        self.history.append(event["failure"])
        if event["failure"] and self.history[-3:] == [event["failure"]] * 3:
            return "repeat"


def consume(events, limits):
    guard = Guard(limits)
    reason = next(filter(None, map(guard.admit, events)), "ready")
    return reason, guard.accepted, guard.used
