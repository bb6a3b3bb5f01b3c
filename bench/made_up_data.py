"""CSV text for each exercise, with the fields that go beside it."""

import random


def events(rows: int, chance: random.Random) -> tuple[str, dict[str, str]]:
    """No limit or streak stops the run, so every row is a step."""
    lines = [
        f"1,{chance.randrange(2000)},{chance.randrange(30)},{chance.choice(['', f'check:{row % 2}'])}"
        for row in range(rows)
    ]
    limits = {f"limits.{name}": str(2000 * rows) for name in ("calls", "tokens", "seconds")}
    return "\n".join(["calls,tokens,seconds,failure", *lines]), limits


def log(rows: int, chance: random.Random) -> tuple[str, dict[str, str]]:
    tasks = [f"T{number}" for number in range(rows // 2)]
    lines = [f"{task},1,fail,run/{task}/1" for task in tasks]
    lines += [f"{task},2,{chance.choice(['pass', 'fail'])},run/{task}/2" for task in tasks]
    chance.shuffle(lines)
    header = "task_id,attempt_no,verdict,evidence_ref"
    return "\n".join([header, *lines]), {"tasks": "\n".join(tasks)}


DATA = {"consume": events, "audit": log}
