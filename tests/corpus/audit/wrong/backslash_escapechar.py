import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text), delimiter=',', quotechar='"', escapechar='\\')
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {t: [] for t in tasks}
    for t, n, v, e in filter(None, rd):
        if t not in by or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        by[t].append((int(n), v))
    tc, ac = Counter(), Counter()
    for got in by.values():
        vs = [v for i, (n, v) in enumerate(sorted(got), 1) if i == n]
        if len(vs) != len(got) or 'pass' in vs[:-1]:
            raise ValueError
        ac.update(vs)
        tc['pass' if 'pass' in vs else 'no_pass' if set(vs) == {'fail'} else 'unknown'] += 1
    return tc, ac
