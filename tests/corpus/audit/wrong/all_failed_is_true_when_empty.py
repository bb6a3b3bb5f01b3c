import csv
import io

COLUMNS = ("task_id", "attempt_no", "verdict", "evidence_ref")


def validate(tasks, table):
    if len(tasks) < 1 or not table or tuple(table[0]) != COLUMNS:
        return False
    for t in tasks:
        if not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1:
            return False
    for r in table[1:]:
        if len(r) != 4 or r[0] not in tasks or not r[1].isdecimal():
            return False
        if r[2] not in ("pass", "fail", "unknown") or (r[2] != "unknown" and not r[3].strip()):
            return False
    for t in tasks:
        own = sorted((r for r in table[1:] if r[0] == t), key=lambda r: int(r[1]))
        for i, r in enumerate(own, 1):
            if int(r[1]) != i or (r[2] == "pass" and i < len(own)):
                return False
    return True


def audit(tasks, text):
    table = [r for r in csv.reader(io.StringIO(text)) if r]
    if not validate(tasks, table):
        raise ValueError("invalid input")
    groups = [[r[2] for r in table[1:] if r[0] == t] for t in tasks]
    passed = sum("pass" in g for g in groups)
    failed = sum(all(v == "fail" for v in g) for g in groups)
    return (
        {"pass": passed, "no_pass": failed, "unknown": len(tasks) - passed - failed},
        {v: sum(g.count(v) for g in groups) for v in ("pass", "fail", "unknown")},
    )
