def audit(
    tasks: list[str],
    text: str,
) -> tuple[dict[str, int], dict[str, int]]:
    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = {"pass": 0, "fail": 0, "unknown": 0}

    # CSV를 읽고, 규칙에 어긋나면 ValueError를 발생시키세요.

    # 작업과 시도를 따로 세어 보세요.

    return task_counts, attempt_counts
