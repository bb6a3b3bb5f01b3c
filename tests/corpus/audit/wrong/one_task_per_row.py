import csv
from io import StringIO

BUCKET = {"pass": "pass", "fail": "no_pass", "unknown": "unknown"}


def audit(tasks, text):
    names = [t for t in tasks if isinstance(t, str) and t and t.strip() == t]
    if not names or len(set(names)) != len(tasks):
        raise ValueError("tasks")
    rows = csv.reader(StringIO(text))
    if next(rows, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    task_counts = dict.fromkeys(BUCKET.values(), 0)
    attempt_counts = dict.fromkeys(BUCKET, 0)
    seen = {}
    for task, no, verdict, ref in filter(None, rows):
        key = task, int(no)
        if task not in names or verdict not in BUCKET or key in seen:
            raise ValueError(key)
        if not ref.strip() and verdict != "unknown":
            raise ValueError(key)
        seen[key] = verdict
        attempt_counts[verdict] += 1
        task_counts[BUCKET[verdict]] += 1
    for task, no in seen:
        if no != 1 and seen.get((task, no - 1)) not in ("fail", "unknown"):
            raise ValueError((task, no))
    task_counts["unknown"] += sum((t, 1) not in seen for t in names)
    return task_counts, attempt_counts
