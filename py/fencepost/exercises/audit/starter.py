def audit(
    tasks: list[str],
    text: str,
) -> tuple[dict[str, int], dict[str, int]]:
    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = {"pass": 0, "fail": 0, "unknown": 0}

    # Read the CSV. Raise ValueError if a rule is broken.
    # CSV를 읽고, 규칙에 어긋나면 ValueError를 발생시키세요.

    # Count the tasks and the attempts separately.
    # 작업과 시도를 따로 세어 보세요.

    return task_counts, attempt_counts
