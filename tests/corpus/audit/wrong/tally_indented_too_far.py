import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError('tasks')
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    if any(len(r) != 4 or r[0] not in tasks or r[2] not in ('pass', 'fail', 'unknown') for r in rows):
        raise ValueError('row')
    tc, ac = Counter(), Counter()
    for t in tasks:
        mine = sorted((int(n), v, e) for name, n, v, e in rows if name == t)
        vs = [m[1] for m in mine]
        if not mine:
            tc['unknown'] += 1
        for i, (n, v, e) in enumerate(mine, 1):
            if n != i or (v == 'pass' and i < len(mine)) or (v != 'unknown' and not e.strip()):
                raise ValueError(t)
            ac[v] += 1
            tc['pass' if 'pass' in vs else 'unknown' if 'unknown' in vs else 'no_pass'] += 1
    return tc, ac
