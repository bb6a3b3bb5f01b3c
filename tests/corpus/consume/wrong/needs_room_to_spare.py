def consume(events, limits):
    left = dict(limits)
    order = ("calls", "tokens", "seconds")
    ran = []
    status = "ready"
    for e in events:
        fits = [e[k] < left[k] for k in order]
        if not all(fits):
            status = order[fits.index(False)]
            break
        left = {k: left[k] - e[k] for k in order}
        ran.append(e["failure"])
        if e["failure"] and ran[-3:] == [e["failure"]] * 3:
            status = "repeat"
            break
    return status, len(ran), {k: limits[k] - left[k] for k in order}
