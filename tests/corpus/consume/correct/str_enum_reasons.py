from enum import Enum


class Reason(str, Enum):
    READY = "ready"
    CALLS = "calls"
    TOKENS = "tokens"
    SECONDS = "seconds"
    REPEAT = "repeat"


BUDGETED = [Reason.CALLS, Reason.TOKENS, Reason.SECONDS]


def consume(events, limits):
    used = {r.value: 0 for r in BUDGETED}
    same = []
    accepted = 0
    for ev in events:
        for r in BUDGETED:
            if ev[r.value] > limits[r.value] - used[r.value]:
                return r, accepted, used
        for key in used:
            used[key] += ev[key]
        accepted += 1
        if ev["failure"] not in same:
            same.clear()
        if ev["failure"]:
            same.append(ev["failure"])
        if len(same) == 3:
            return Reason.REPEAT, accepted, used
    return Reason.READY, accepted, used
