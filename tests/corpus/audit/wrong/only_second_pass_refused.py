import csv
import io

def audit(tasks, text):
    if len(tasks) == 0:
        raise ValueError("1")
    for t in tasks:
        if not isinstance(t, str) or t.strip() == "" or t.strip() != t or tasks.count(t) >= 2:
            raise ValueError("1")
    log = list(csv.reader(io.StringIO(text)))
    if log == [] or log[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("2")
    p, f, u, keys = [], [], [], []
    for r in log[1:]:
        if r == []:
            continue
        if len(r) != 4:
            raise ValueError("2")
        if r[0] not in tasks:
            raise ValueError("3")
        if int(r[1]) < 1 or [r[0], int(r[1])] in keys:
            raise ValueError("4")
        keys.append([r[0], int(r[1])])
        if r[2] == "unknown":
            u.append(r[0])
        elif r[3].strip() == "":
            raise ValueError("6")
        elif r[2] == "fail":
            f.append(r[0])
        elif r[2] == "pass":
            if r[0] in p:
                raise ValueError("7")
            p.append(r[0])
        else:
            raise ValueError("3")
    for t, n in keys:
        if n > 1 and [t, n - 1] not in keys:
            raise ValueError("5")
    no = len([t for t in tasks if t in f and t not in p and t not in u])
    return {"pass": len(p), "no_pass": no, "unknown": len(tasks) - len(p) - no}, {"pass": len(p), "fail": len(f), "unknown": len(u)}
