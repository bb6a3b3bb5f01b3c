def consume(events, limits):
    def go(i, used, last, n):
        if last and n == 3:
            return "repeat", i, used
        if i == len(events):
            return "ready", i, used
        after = {k: used[k] + events[i][k] for k in used}
        worst = max(after, key=lambda k: after[k] - limits[k])
        if after[worst] > limits[worst]:
            return worst, i, used
        failure = events[i]["failure"]
        return go(i + 1, after, failure, n + 1 if failure == last else 1)

    return go(0, {"calls": 0, "tokens": 0, "seconds": 0}, "", 0)
