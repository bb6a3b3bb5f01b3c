import csv, io
from collections import Counter
HEADER = ['task_id', 'attempt_no', 'verdict', 'evidence_ref']

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    table = list(csv.reader(io.StringIO(text)))
    if not table or table[0] != HEADER:
        raise ValueError
    body = [r for r in table if r and r != HEADER]
    h = {t: [] for t in tasks}
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in body):
        if t not in h or 'pass' in h[t] or n != len(h[t]) + 1 or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        h[t].append(v)
    return Counter('pass' if 'pass' in x else 'no_pass' if set(x) == {'fail'} else 'unknown' for x in h.values()), Counter(r[2] for r in body)
