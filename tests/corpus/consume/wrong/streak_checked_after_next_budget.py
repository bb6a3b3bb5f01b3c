def consume(events, limits):
    done = []

    def used():
        return {k: sum(d[k] for d in done) for k in ("calls", "tokens", "seconds")}

    def stuck():
        tail = [d["failure"] for d in done[-3:]]
        return len(tail) == 3 and tail[0] != "" and tail[0] == tail[1] == tail[2]

    for event in events:
        for k, so_far in used().items():
            if so_far + event[k] > limits[k]:
                return k, len(done), used()
        if stuck():
            return "repeat", len(done), used()
        done.append(event)
    return "ready", len(done), used()
