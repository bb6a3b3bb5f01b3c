import csv
from io import StringIO


def audit(tasks, text):
    good = set(t for t in tasks if type(t) is str and t and t == t.strip())
    if len(good) == 0 or len(good) != len(tasks):
        raise ValueError("tasks")
    title, *lines = csv.reader(StringIO(text))
    if title != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    where = {"pass": [], "fail": [], "unknown": []}
    for t, n, v, e in filter(None, lines):
        if t not in good or v not in where or (v != "unknown" and not e.strip()):
            raise ValueError("line")
        where[v].append((t, int(n)))
    every = sum(where.values(), [])
    for t, n in every:
        if every.count((t, n)) > 1 or (n != 1 and (t, n - 1) not in every) or (t, n - 1) in where["pass"]:
            raise ValueError("number")
    won, lost, unsure = ({t for t, _ in where[v]} for v in where)
    lost -= won | unsure
    return (
        {"pass": len(won), "nopass": len(lost), "unknown": len(good - won - lost)},
        {v: len(found) for v, found in where.items()},
    )
