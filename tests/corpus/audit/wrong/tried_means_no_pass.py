import csv, io
from collections import Counter

def audit(tasks, text):
    by = {}
    for t in tasks:
        if not isinstance(t, str) or not t or t != t.strip() or t in by:
            raise ValueError('task')
        by[t] = {}
    rd = csv.reader(io.StringIO(text))
    if not by or next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('input')
    for t, n, v, e in filter(None, rd):
        if t not in by or int(n) in by[t] or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError('row')
        by[t][int(n)] = v
    tc, ac = Counter(), Counter()
    for d in by.values():
        vs = [d.get(i + 1) for i in range(len(d))]
        if None in vs or 'pass' in vs[:-1]:
            raise ValueError('order')
        ac.update(vs)
        tc['unknown' if not vs else 'pass' if vs[-1] == 'pass' else 'no_pass'] += 1
    return tc, ac
