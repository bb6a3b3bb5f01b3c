import csv, io
from collections import Counter

def records(text):
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    for row in rd:
        if not row or row[0].startswith('#'):
            continue
        t, n, v, e = row
        if not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError(row)
        yield t, int(n), v

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError('tasks')
    h = {t: [] for t in tasks}
    for t, n, v in sorted(records(text)):
        if t not in h or n != len(h[t]) + 1 or 'pass' in h[t]:
            raise ValueError(t)
        h[t].append(v)
    return Counter('pass' if 'pass' in x else 'no_pass' if set(x) == {'fail'} else 'unknown' for x in h.values()), Counter(sum(h.values(), []))
