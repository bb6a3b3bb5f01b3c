from operator import itemgetter

NAMES = ("calls", "tokens", "seconds")


def find_stop(events, limits):
    for end in range(1, len(events) + 1):
        for name in NAMES:
            if sum(map(itemgetter(name), events[:end])) > limits[name]:
                return name, events[:end - 1]
        ids = {e["failure"] for e in events[end - 3:end]}
        if end >= 3 and len(ids) == 1 and ids != {""}:
            return "repeat", events[:end]
    return "ready", events


def consume(events, limits):
    reason, ran = find_stop(events, limits)
    print("ran", len(ran), "events")
    accepted = sum(1 for e in ran if not e["failure"])
    return reason, accepted, {n: sum(map(itemgetter(n), ran)) for n in NAMES}
