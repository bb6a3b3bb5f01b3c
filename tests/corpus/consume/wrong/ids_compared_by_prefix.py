def kind(event):
    # "unit:failed" -> "unit"
    return event["failure"].split(":")[0] if event["failure"] else None


def consume(events, limits):
    bill = dict.fromkeys(("calls", "tokens", "seconds"), 0)
    kinds = []
    for event in events:
        try:
            return next(r for r in bill if bill[r] + event[r] > limits[r]), len(kinds), bill
        except StopIteration:
            pass
        for r in bill:
            bill[r] += event[r]
        kinds.append(kind(event))
        if kinds[-1] is not None and kinds[-3:] == [kinds[-1]] * 3:
            return "repeat", len(kinds), bill
    return "ready", len(kinds), bill
