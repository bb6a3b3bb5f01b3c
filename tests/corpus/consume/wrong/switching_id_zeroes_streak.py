class Streak:
    def __init__(self):
        self.id = None
        self.n = 0

    def push(self, failure):
        if not failure:
            self.id, self.n = None, 0
        elif self.id is None or self.id == failure:
            self.id = failure
            self.n += 1
        else:
            # a different error: start over
            self.id, self.n = failure, 0
        return self.n >= 3


def consume(events, limits):
    streak = Streak()
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    for count, e in enumerate(events):
        for k, v in used.items():
            if v + e[k] > limits[k]:
                return k, count, used
        used = {k: v + e[k] for k, v in used.items()}
        if streak.push(e["failure"]):
            return "repeat", count + 1, used
    return "ready", len(events), used
