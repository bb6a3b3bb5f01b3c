import csv
import io
from collections import Counter


def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t.strip() == t and t for t in tasks):
        raise ValueError("tasks")
    latest = dict.fromkeys(tasks, 0)
    if len(latest) != len(tasks):
        raise ValueError("duplicate task")
    table = list(csv.reader(io.StringIO(text)))
    if not table or table[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    pending = sorted(((int(n), t, v, e) for t, n, v, e in filter(None, table[1:])), reverse=True)
    passed, unsure, attempts = set(), set(), Counter()
    while pending:
        n, t, v, e = pending.pop()
        if t not in latest or t in passed or n <= latest[t]:
            raise ValueError("order")
        latest[t] = n
        attempts[v] += 1
        if v == "unknown":
            unsure.add(t)
        elif v not in ("pass", "fail") or not e.strip():
            raise ValueError("verdict")
        elif v == "pass":
            passed.add(t)
    return Counter("pass" if t in passed else "unknown" if t in unsure or not latest[t] else "no_pass" for t in tasks), attempts
