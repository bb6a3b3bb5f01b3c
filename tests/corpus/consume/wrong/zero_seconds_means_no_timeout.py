from dataclasses import dataclass


@dataclass
class Run:
    calls: int = 0
    tokens: int = 0
    seconds: int = 0
    accepted: int = 0
    error: str = ""
    times: int = 0

    def result(self, reason):
        return reason, self.accepted, {"calls": self.calls, "tokens": self.tokens, "seconds": self.seconds}


def consume(events, limits):
    run = Run()
    timeout = limits["seconds"]
    for e in events:
        if run.calls + e["calls"] > limits["calls"]:
            return run.result("calls")
        if run.tokens + e["tokens"] > limits["tokens"]:
            return run.result("tokens")
        if timeout > 0 and run.seconds + e["seconds"] > timeout:
            return run.result("seconds")
        run.calls += e["calls"]
        run.tokens += e["tokens"]
        run.seconds += e["seconds"]
        run.accepted += 1
        run.times = run.times + 1 if e["failure"] == run.error else 1
        run.error = e["failure"]
        if run.error and run.times == 3:
            return run.result("repeat")
    return run.result("ready")
