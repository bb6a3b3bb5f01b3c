from __future__ import annotations

import csv
from collections import Counter
from dataclasses import dataclass, field, fields
from enum import Enum
from io import StringIO


class LogError(ValueError):
    pass


class Verdict(Enum):
    PASS = "pass"
    FAIL = "fail"
    UNKNOWN = "unknown"


@dataclass(order=True)
class Attempt:
    task_id: str
    attempt_no: int
    verdict: Verdict = field(compare=False)
    evidence_ref: str = field(compare=False)

    def __post_init__(self):
        self.attempt_no = int(self.attempt_no)
        self.verdict = Verdict(self.verdict)
        if self.verdict is not Verdict.UNKNOWN and not self.evidence_ref.strip():
            raise LogError(f"no evidence: {self}")


def audit(tasks: list[str], text: str) -> tuple[Counter, Counter]:
    history: dict[str, list[Verdict]] = {}
    for task in tasks:
        if not isinstance(task, str) or not task or task.strip() != task or task in history:
            raise LogError(f"bad task {task!r}")
        history[task] = []
    reader = csv.reader(StringIO(text, newline=""))
    if not history or next(reader, None) != [f.name for f in fields(Attempt)]:
        raise LogError("no tasks or bad header")
    try:
        attempts = sorted(Attempt(*cells) for cells in reader if cells)
    except TypeError as error:
        raise LogError("wrong number of cells") from error
    for a in attempts:
        past = history.get(a.task_id)
        if past is None or a.attempt_no != len(past) + 1 or Verdict.PASS in past:
            raise LogError(f"unexpected {a}")
        past.append(a.verdict)
    outcomes = Counter(
        "pass" if Verdict.PASS in h else "no_pass" if set(h) == {Verdict.FAIL} else "unknown"
        for h in history.values()
    )
    return outcomes, Counter(a.verdict.value for a in attempts)
