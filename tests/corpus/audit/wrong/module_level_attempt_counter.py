import csv
import io
from collections import Counter

HEADER = ["task_id", "attempt_no", "verdict", "evidence_ref"]
attempt_counts = Counter()


def audit(tasks, text):
    logs = {t: [] for t in tasks if isinstance(t, str) and t.strip() == t and len(t)}
    parsed = list(csv.reader(io.StringIO(text)))
    if not logs or len(logs) != len(tasks) or parsed[:1] != [HEADER]:
        raise ValueError("tasks or header")
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, parsed[1:])):
        if t not in logs or len(logs[t]) != n - 1 or logs[t][-1:] == ["pass"]:
            raise ValueError("attempt")
        if v != "unknown" and not (v in ("pass", "fail") and e.strip()):
            raise ValueError("verdict")
        logs[t].append(v)
    task_counts = Counter()
    for log in logs.values():
        attempt_counts.update(log)
        if "pass" in log:
            task_counts["pass"] += 1
        else:
            task_counts["no_pass" if set(log) == {"fail"} else "unknown"] += 1
    return dict(task_counts), dict(attempt_counts)
