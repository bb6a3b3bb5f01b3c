import csv, io
from collections import defaultdict
from pprint import pprint

FIELDS = ["task_id", "attempt_no", "verdict", "evidence_ref"]

def audit(tasks, text):
    problems = []
    if not tasks:
        problems.append("no tasks")
    for i, t in enumerate(tasks):
        if not (isinstance(t, str) and t.strip() == t != "") or t in tasks[:i]:
            problems.append(f"task {i}")
    reader = csv.DictReader(io.StringIO(text))
    if reader.fieldnames != FIELDS:
        raise ValueError(reader.fieldnames)
    log = defaultdict(dict)
    attempts = defaultdict(int)
    for row in reader:
        if None in row or None in row.values():
            problems.append(f"line {reader.line_num}: cells")
            continue
        try:
            n = int(row["attempt_no"])
        except ValueError:
            n = 0
        if n < 1 or n in log[row["task_id"]]:
            problems.append(f"line {reader.line_num}: number")
        if row["task_id"] not in tasks:
            problems.append(f"line {reader.line_num}: task")
        if row["verdict"] in ("pass", "fail"):
            if not row["evidence_ref"] or row["evidence_ref"].isspace():
                problems.append(f"line {reader.line_num}: evidence")
        elif row["verdict"] != "unknown":
            problems.append(f"line {reader.line_num}: verdict")
        log[row["task_id"]][n] = row["verdict"]
        attempts[row["verdict"]] += 1
    for t, tries in log.items():
        if max(tries) != len(tries) or any(v == "pass" and n != len(tries) for n, v in tries.items()):
            problems.append(f"{t}: sequence")
    pprint(dict(log))
    if problems:
        print(*problems, sep="\n")
        raise ValueError(problems)
    counts = defaultdict(int)
    for t in tasks:
        seen = set(log[t].values())
        counts["pass" if "pass" in seen else "no_pass" if seen == {"fail"} else "unknown"] += 1
    return counts, attempts
