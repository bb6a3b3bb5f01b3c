import json
import sys


def consume(events, limits):
    c = t = s = 0
    log = []

    def done(why):
        return [why, len(log), dict(seconds=s, tokens=t, calls=c)]

    for event in events:
        match event:
            case {"calls": dc, "tokens": dt, "seconds": ds, "failure": failure}:
                pass
            case _:
                raise ValueError(event)
        match (c + dc > limits["calls"], t + dt > limits["tokens"], s + ds > limits["seconds"]):
            case (True, _, _):
                return done("calls")
            case (_, True, _):
                return done("tokens")
            case (_, _, True):
                return done("seconds")
        c, t, s = c + dc, t + dt, s + ds
        log.append(failure)
        match log:
            case [*_, x, y, z] if x == y == z and x:
                return done("repeat")
    return done("ready")


if __name__ == "__main__":
    why, n, used = consume(**json.load(sys.stdin))
    print(why, n, used["calls"], used["tokens"], used["seconds"])
