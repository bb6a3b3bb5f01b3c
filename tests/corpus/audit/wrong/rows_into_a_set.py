import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    rows = {(t, int(n), v, e) for t, n, v, e in filter(None, rd)}
    hist = {t: [] for t in tasks}
    for t, n, v, e in sorted(rows):
        if t not in hist or n != len(hist[t]) + 1 or 'pass' in hist[t]:
            raise ValueError
        if v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        hist[t] += [v]
    tc = Counter('pass' if 'pass' in h else 'no_pass' if set(h) == {'fail'} else 'unknown' for h in hist.values())
    return tc, Counter(r[2] for r in rows)
