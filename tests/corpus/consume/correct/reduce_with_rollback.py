import json
import sys
from collections import OrderedDict
from functools import partial, reduce


def step(limits, state, event):
    reason, accepted, used, tail = state
    if reason != "ready":
        return state
    for k in used:
        used[k] += event[k]
    for k in used:
        if used[k] > limits[k]:
            for undo in used:
                used[undo] -= event[undo]
            return k, accepted, used, tail
    tail = (*tail[1:], event["failure"])
    stuck = all(tail) and len(set(tail)) == 1
    return "repeat" if stuck else "ready", accepted + 1, used, tail


def consume(events, limits):
    zero = OrderedDict(calls=0, tokens=0, seconds=0)
    return reduce(partial(step, limits), events, ("ready", 0, zero, ("", "", "")))[:3]


payload = json.load(sys.stdin)
reason, accepted, used = consume(payload["events"], payload["limits"])
print(reason, accepted, *used.values())
sys.exit(0)
