import csv
import io
from collections import Counter


def load(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() for t in tasks):
        raise ValueError("task list")
    if max(Counter(tasks).values()) > 1:
        raise ValueError("duplicate task")
    head, *rest = csv.reader(io.StringIO(text))
    if head != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    histories = {t: () for t in tasks}
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, rest)):
        if t not in histories or n - 1 != len(histories[t]) or "pass" in histories[t]:
            raise ValueError("sequence")
        if v not in {"pass", "fail", "unknown"} or (v != "unknown" and not e.strip()):
            raise ValueError("verdict")
        histories[t] += (v,)
    return histories.values()


def audit(tasks, text):
    by_task, by_attempt = Counter(), Counter()
    for h in load(tasks, text):
        by_attempt.update(h[-1:])
        by_task["pass" if "pass" in h else "unknown" if "unknown" in h or not h else "no_pass"] += 1
    return by_task, by_attempt
