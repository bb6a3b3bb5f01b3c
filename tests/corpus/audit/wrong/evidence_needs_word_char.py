import csv, io, re
from collections import Counter

def audit(tasks, text):
    if not tasks or any(type(t) is not str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    h = {t: [] for t in tasks}
    for t, n, v, e in sorted((t, int(n), v, e) for t, n, v, e in filter(None, rd)):
        if v in ('pass', 'fail'):
            if not re.search(r'\w', e):
                raise ValueError('blank evidence')
        elif v != 'unknown':
            raise ValueError('verdict')
        if t not in h or h[t][-1:] == ['pass'] or len(h[t]) != n - 1:
            raise ValueError('order')
        h[t].append(v)
    return Counter('pass' if 'pass' in x else 'no_pass' if set(x) == {'fail'} else 'unknown' for x in h.values()), Counter(sum(h.values(), []))
