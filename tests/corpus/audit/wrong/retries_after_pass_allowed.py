import csv
import io
from collections import Counter


def check_tasks(tasks):
    seen = set()
    for task in tasks:
        if not isinstance(task, str) or not task or task != task.strip() or task in seen:
            raise ValueError(f"invalid task: {task!r}")
        seen.add(task)
    if not seen:
        raise ValueError("no tasks")


def audit(tasks, text):
    check_tasks(tasks)
    reader = csv.reader(io.StringIO(text, newline=""))
    if next(reader, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("invalid header")
    numbers = {t: [] for t in tasks}
    tallies = {t: Counter() for t in tasks}
    for task, number, verdict, evidence in filter(None, reader):
        if task not in numbers or verdict not in ("pass", "fail", "unknown"):
            raise ValueError("invalid row")
        if verdict != "unknown" and not evidence.strip():
            raise ValueError("missing evidence")
        numbers[task].append(int(number))
        tallies[task][verdict] += 1
    if any(sorted(ns) != [*range(1, len(ns) + 1)] for ns in numbers.values()):
        raise ValueError("invalid numbering")
    labels = ["pass" if c["pass"] else "no_pass" if c["fail"] and not c["unknown"] else "unknown" for c in tallies.values()]
    return Counter(labels), sum(tallies.values(), Counter())
