import csv
import io
from collections import Counter

VERDICTS = {"pass", "fail", "unknown"}


def audit(tasks, text):
    ok = [isinstance(t, str) and t != "" and t == t.strip() for t in tasks]
    if not ok or False in ok or len(tasks) > len(set(tasks)):
        raise ValueError("tasks")
    reader = csv.DictReader(io.StringIO(text), restkey="extra")
    if reader.fieldnames != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    log = {}
    for row in reader:
        if "extra" in row or row["evidence_ref"] is None:
            raise ValueError("cells")
        if row["task_id"] not in tasks or row["verdict"] not in VERDICTS:
            raise ValueError("name")
        if row["verdict"] != "unknown" and not row["evidence_ref"].strip():
            raise ValueError("evidence")
        log[row["task_id"], int(row["attempt_no"])] = row["verdict"]
    for task, n in log:
        if n != 1 and log.get((task, n - 1), "pass") == "pass":
            raise ValueError("sequence")
    counts = Counter()
    for task in tasks:
        vs = {v for (t, _), v in log.items() if t == task}
        counts["pass" if "pass" in vs else "no_pass" if vs == {"fail"} else "unknown"] += 1
    return counts, Counter(log.values())
