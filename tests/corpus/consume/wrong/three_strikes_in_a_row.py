import json
import sys


def consume(events, limits):
    lives = 3
    n = 0
    used = dict(calls=0, tokens=0, seconds=0)
    for ev in events:
        if over := [r for r in used if used[r] + ev[r] > limits[r]]:
            return over[0], n, used
        n += 1
        for r in used:
            used[r] += ev[r]
        lives = lives - 1 if ev["failure"] else 3
        if not lives:
            return "repeat", n, used
    return "ready", n, used


if __name__ == "__main__":
    case = json.load(sys.stdin)
    reason, n, used = consume(case["events"], case["limits"])
    print(f"{reason} {n} {used['calls']} {used['tokens']} {used['seconds']}")
