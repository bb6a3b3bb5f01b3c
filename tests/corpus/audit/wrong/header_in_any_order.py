import csv
import io
from collections import Counter

REQUIRED = ["attempt_no", "evidence_ref", "task_id", "verdict"]


def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t.strip() == t for t in tasks) or len({*tasks}) != len(tasks):
        raise ValueError("tasks")
    reader = csv.DictReader(io.StringIO(text))
    if sorted(reader.fieldnames or []) != REQUIRED:
        raise ValueError("columns")
    rows = list(reader)
    for r in rows:
        if None in r or None in r.values() or r["task_id"] not in tasks:
            raise ValueError(r)
        if r["verdict"] not in (("pass", "fail", "unknown") if r["evidence_ref"].strip() else ("unknown",)):
            raise ValueError(r)

    def classify(task):
        own = sorted((int(r["attempt_no"]), r["verdict"]) for r in rows if r["task_id"] == task)
        for i, (n, v) in enumerate(own, 1):
            if i != n or (v == "pass" and i != len(own)):
                raise ValueError(task)
        found = {v for _, v in own}
        return "no_pass" if found == {"fail"} else "pass" if "pass" in found else "unknown"

    return Counter(map(classify, tasks)), Counter(r["verdict"] for r in rows)
