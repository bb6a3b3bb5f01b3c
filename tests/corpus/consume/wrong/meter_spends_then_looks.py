class Meter:
    def __init__(self):
        self.totals = dict(calls=0, tokens=0, seconds=0)
        self.failures = []

    def record(self, event):
        for key in self.totals:
            self.totals[key] += event[key]
        self.failures.append(event["failure"])

    def problem(self, limits):
        for key, total in self.totals.items():
            if total > limits[key]:
                return key
        recent = self.failures[-3:]
        if len(recent) == 3 and recent[0] and len(set(recent)) == 1:
            return "repeat"


def consume(events, limits):
    meter = Meter()
    for event in events:
        meter.record(event)
        if meter.problem(limits):
            break
    return meter.problem(limits) or "ready", len(meter.failures), meter.totals
