from csv import reader
from io import StringIO

HEADER = "task_id,attempt_no,verdict,evidence_ref"


def audit(tasks, text):
    listed = {t.strip() for t in tasks if isinstance(t, str)} - {""}
    if not tasks or len(listed) != len(tasks) or listed != set(tasks):
        raise ValueError("task list")
    head, *body = reader(StringIO(text))
    rows = [(t, int(n), v, e.strip()) for t, n, v, e in filter(None, body)]
    keys = {(t, n) for t, n, _, _ in rows}
    who = {v: {r[0] for r in rows if r[2] == v} for v in ("pass", "fail", "unknown")}
    if any([
        head != HEADER.split(","),
        {r[0] for r in rows} - listed,
        {r[2] for r in rows} - who.keys(),
        len(keys) < len(rows),
        {(t, n - 1) for t, n in keys if n != 1} - keys,
        {(t, n + 1) for t, n, v, _ in rows if v == "pass"} & keys,
        {v for _, _, v, e in rows if not e} - {"unknown"},
    ]):
        raise ValueError("log")
    failed = who["fail"] - who["pass"] - who["unknown"]
    return (
        {"pass": len(who["pass"]), "no_pass": len(failed), "unknown": len(listed - who["pass"] - failed)},
        {v: sum(r[2] == v for r in rows) for v in who},
    )


print(audit(["A", "B"], HEADER + "\nA,1,fail,r1\nA,2,pass,r2\n"))
