import csv
from io import StringIO

def audit(tasks, text):
    bad_ids = [x for x in tasks if not isinstance(x, str) or not x or x.strip() != x]
    if bad_ids or not tasks or len(set(tasks)) != len(tasks):
        raise ValueError(f"bad tasks {bad_ids}")
    hdr, *data = csv.reader(StringIO(text))
    data = [d for d in data if d]
    if hdr != ["task_id", "attempt_no", "verdict", "evidence_ref"] or any(len(d) != 4 for d in data):
        raise ValueError("shape")
    T, A = {}, {}
    for d in data:
        if d[0] not in tasks or d[2] not in ("pass", "fail", "unknown") or (d[2] != "unknown" and not d[3].strip()):
            raise ValueError(d)
        A[d[2]] = A.get(d[2], 0) + 1
    for x in tasks:
        ns = [int(d[1]) for d in data if d[0] == x]
        vs = [d[2] for d in data if d[0] == x]
        if ns and (min(ns) != 1 or len(set(ns)) != len(ns)):
            raise ValueError("attempts must be numbered from 1")
        if any(v == "pass" and n < max(ns) for n, v in zip(ns, vs)):
            raise ValueError("retry after pass")
        k = "pass" if "pass" in vs else "unknown" if not vs or "unknown" in vs else "no_pass"
        T[k] = T.get(k, 0) + 1
    return T, A
