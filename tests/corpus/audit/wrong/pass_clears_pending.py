import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    res, seen = {t: [] for t in tasks}, {}
    for t, n, v, e in filter(None, rd):
        n = int(n)
        if t not in res or (t, n) in seen or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        seen[t, n] = v
        if v == 'pass':
            res[t] = ['pass']  # 결국 통과했다
        else:
            res[t].append(v)
    if any(n != 1 and seen.get((t, n - 1), 'pass') == 'pass' for t, n in seen):
        raise ValueError
    tc = Counter('pass' if 'pass' in x else 'no_pass' if x and 'unknown' not in x else 'unknown' for x in res.values())
    return tc, Counter(v for x in res.values() for v in x)
