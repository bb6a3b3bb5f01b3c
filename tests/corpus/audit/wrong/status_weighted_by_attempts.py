import csv
import io
from collections import Counter


def status(verdicts):
    if "pass" in verdicts:
        return "pass"
    return "no_pass" if set(verdicts) == {"fail"} else "unknown"


def audit(tasks, text):
    if any(type(t) is not str or t == "" or t.strip() != t for t in tasks):
        raise ValueError("task id")
    book = {t: [] for t in tasks}
    reader = csv.DictReader(io.StringIO(text))
    if not book or len(book) != len(tasks) or reader.fieldnames != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("tasks or header")
    rows = list(reader)
    if any(len(r) != 4 or r["evidence_ref"] is None for r in rows):
        raise ValueError("cells")
    for r in sorted(rows, key=lambda r: int(r["attempt_no"])):
        past = book.get(r["task_id"])
        if past is None or "pass" in past or int(r["attempt_no"]) != len(past) + 1:
            raise ValueError(r)
        if r["verdict"] != "unknown" and not (r["verdict"] in ("pass", "fail") and r["evidence_ref"].strip()):
            raise ValueError(r)
        past.append(r["verdict"])
    ids = [r["task_id"] for r in rows] + [t for t in tasks if not book[t]]
    return Counter(status(book[t]) for t in ids), Counter(r["verdict"] for r in rows)
