import csv
import io
import itertools
from collections import Counter


def audit(tasks, text):
    todo = {t for t in tasks if isinstance(t, str) and t and t == t.strip()}
    if not todo or len(todo) != len(tasks):
        raise ValueError("task list")
    stream = csv.reader(io.StringIO(text))
    if next(stream, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    outcomes, verdicts = Counter(), Counter()
    for task, block in itertools.groupby(filter(None, stream), key=lambda r: r[0]):
        if task not in todo:
            raise ValueError(f"unexpected task {task}")
        todo.remove(task)
        outcome = "no_pass"
        for i, (n, v, e) in enumerate(sorted((int(n), v, e) for _, n, v, e in block), 1):
            if i != n or outcome == "pass" or v not in ("pass", "fail", "unknown"):
                raise ValueError(task)
            if v != "unknown" and not e.strip():
                raise ValueError(task)
            verdicts[v] += 1
            if v != "fail":
                outcome = v
        outcomes[outcome] += 1
    outcomes["unknown"] += len(todo)
    return outcomes, verdicts
