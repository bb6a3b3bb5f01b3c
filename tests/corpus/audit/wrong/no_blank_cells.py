import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(type(t) is not str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if any(len(r) != 4 or not all(c.strip() for c in r) for r in rows):
        raise ValueError('incomplete row')
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    h = {t: [] for t in tasks}
    for t, n, v, _ in sorted(rows, key=lambda r: int(r[1])):
        if t not in h or v not in ('pass', 'fail', 'unknown') or 'pass' in h[t] or int(n) != len(h[t]) + 1:
            raise ValueError
        h[t].append(v)
    return Counter('pass' if 'pass' in x else 'no_pass' if set(x) == {'fail'} else 'unknown' for x in h.values()), Counter(r[2] for r in rows)
