def consume(
    events: list[dict[str, int | str]],
    limits: dict[str, int],
) -> tuple[str, int, dict[str, int]]:
    # Each event has calls, tokens, seconds and failure.
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0

    # Take the events in order and decide when to stop.

    return "ready", accepted, used
