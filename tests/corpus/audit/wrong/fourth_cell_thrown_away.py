import csv
import io
from collections import Counter
from functools import reduce

NEXT = {
    ("new", "pass"): "pass", ("new", "fail"): "no_pass", ("new", "unknown"): "unknown",
    ("no_pass", "pass"): "pass", ("no_pass", "fail"): "no_pass", ("no_pass", "unknown"): "unknown",
    ("unknown", "pass"): "pass", ("unknown", "fail"): "unknown", ("unknown", "unknown"): "unknown",
}


def advance(states, row):
    number, task, verdict = row
    count, state = states.get(task, (0, None))
    if number != count + 1 or (state, verdict) not in NEXT:
        raise ValueError(row)
    return {**states, task: (number, NEXT[state, verdict])}


def audit(tasks, text):
    start = {t: (0, "new") for t in tasks if isinstance(t, str) and t == t.strip() != ""}
    head, *body = csv.reader(io.StringIO(text))
    if not start or len(start) < len(tasks) or head != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("tasks or header")
    rows = sorted((int(n), t, v) for t, n, v, _ in filter(None, body))
    end = reduce(advance, rows, start)
    return Counter(s if n else "unknown" for n, s in end.values()), Counter(v for *_, v in rows)
