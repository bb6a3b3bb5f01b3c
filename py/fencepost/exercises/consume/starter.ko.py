def consume(
    events: list[dict[str, int | str]],
    limits: dict[str, int],
) -> tuple[str, int, dict[str, int]]:
    # 이벤트의 키: calls, tokens, seconds, failure
    used = {"calls": 0, "tokens": 0, "seconds": 0}
    accepted = 0

    # 이벤트를 차례로 보면서 언제 멈출지 정하세요.

    return "ready", accepted, used
