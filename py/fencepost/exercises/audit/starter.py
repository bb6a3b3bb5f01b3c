def audit(
    tasks: list[str],
    text: str,
) -> tuple[dict[str, int], dict[str, int]]:
    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = {"pass": 0, "fail": 0, "unknown": 0}

    # Read the CSV. Raise ValueError if a rule is broken.

    # Count the tasks and the attempts separately.

    return task_counts, attempt_counts
