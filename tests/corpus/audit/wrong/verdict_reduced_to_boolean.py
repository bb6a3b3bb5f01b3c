import csv
import io
from collections import Counter
from typing import NamedTuple


class Try(NamedTuple):
    task: str
    number: int
    ok: bool


def read(text):
    lines = csv.reader(io.StringIO(text))
    if next(lines, ()) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    for line in lines:
        match line:
            case []:
                continue
            case [task, n, "pass" | "fail" | "unknown" as v, ref] if ref.strip() or v == "unknown":
                yield Try(task, int(n), v == "pass")
            case _:
                raise ValueError(line)


def audit(tasks, text):
    log = {t: [] for t in tasks if isinstance(t, str) and t and t == t.strip()}
    if not log or len(log) != len(tasks):
        raise ValueError("tasks")
    attempts = Counter()
    for t in sorted(read(text)):
        if t.task not in log or any(log[t.task]) or t.number != len(log[t.task]) + 1:
            raise ValueError(t)
        log[t.task].append(t.ok)
        attempts["pass" if t.ok else "fail"] += 1
    return Counter("unknown" if not oks else "pass" if any(oks) else "no_pass" for oks in log.values()), attempts
