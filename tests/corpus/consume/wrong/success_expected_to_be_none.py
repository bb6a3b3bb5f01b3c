from typing import Optional


def consume(events, limits):
    totals = {"calls": 0, "tokens": 0, "seconds": 0}
    previous: Optional[str] = None
    streak = 0
    position = 0
    while position < len(events):
        event = events[position]
        blocked = list(filter(lambda k: totals[k] + event[k] > limits[k], totals))
        if blocked:
            return blocked[0], position, totals
        totals = {k: totals[k] + event[k] for k in totals}
        position += 1
        failure = event.get("failure")
        if failure is None:
            streak = 0
        elif failure == previous:
            streak += 1
        else:
            streak = 1
        previous = failure
        if streak == 3:
            return "repeat", position, totals
    return "ready", position, totals
