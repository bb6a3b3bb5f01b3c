import csv
import io
from collections import Counter


def audit(tasks, text):
    history = {t: [] for t in tasks if isinstance(t, str) and t and t == t.strip()}
    if not tasks or len(history) != len(tasks):
        raise ValueError("tasks")
    header, *rows = csv.reader(io.StringIO(text))
    if header != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    rows = sorted(r for r in rows if r)
    for task, no, verdict, ref in rows:
        if task not in history or "pass" in history[task]:
            raise ValueError("task")
        if verdict not in ("pass", "fail", "unknown") or (verdict != "unknown" and not ref.strip()):
            raise ValueError("verdict")
        history[task].append(verdict)
        if int(no) != len(history[task]):
            raise ValueError("number")
    names = ("pass" if "pass" in h else "unknown" if not h or "unknown" in h else "no_pass" for h in history.values())
    return Counter(names), Counter(r[2] for r in rows)
