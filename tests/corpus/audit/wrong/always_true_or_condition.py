import csv
import io
from collections import Counter

def audit(tasks, text):
    ids = []
    for t in tasks:
        if isinstance(t, str) and t != "" and t == t.strip() and t not in ids:
            ids.append(t)
        else:
            raise ValueError("bad id")
    f = csv.reader(io.StringIO(text))
    if ids == [] or next(f, "") != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("bad start")
    per = [[] for _ in ids]
    for line in f:
        if line:
            tid, num, verdict, ev = line
            ["pass", "fail", "unknown"].index(verdict)  # ValueError if it is something else
            if verdict == "pass" or "fail":
                if ev.strip() == "":
                    raise ValueError("evidence")
            per[ids.index(tid)].append([int(num), verdict])
    c1, c2 = Counter(), Counter()
    for lst in per:
        lst.sort()
        for i in range(len(lst)):
            if lst[i][0] != i + 1 or (i > 0 and lst[i - 1][1] == "pass"):
                raise ValueError("order")
        vs = [x[1] for x in lst]
        c2 += Counter(vs)
        if "pass" in vs:
            c1["pass"] += 1
        elif "unknown" in vs or not vs:
            c1["unknown"] += 1
        else:
            c1["no_pass"] += 1
    return c1, c2
