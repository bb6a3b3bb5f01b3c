import csv
import io
from bisect import insort
from collections import Counter


def audit(tasks, text):
    runs = {t: [] for t in tasks if isinstance(t, str) and t and t.strip() == t}
    if not runs or list(runs) != list(tasks):
        raise ValueError("task list")
    source = csv.reader(io.StringIO(text))
    if next(source, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    for task, no, verdict, ref in filter(None, source):
        if task not in runs:
            print("warning: skipping", task)
            continue
        if not (verdict == "unknown" or verdict in ("pass", "fail") and ref.strip()):
            raise ValueError(verdict)
        insort(runs[task], (int(no), verdict))
    left, right = Counter(), Counter()
    for run in runs.values():
        vs = [v for _, v in run]
        if run != list(enumerate(vs, 1)) or "pass" in vs[:-1]:
            raise ValueError(run)
        right.update(vs)
        left["pass" if "pass" in vs else "no_pass" if {*vs} == {"fail"} else "unknown"] += 1
    return left, right
