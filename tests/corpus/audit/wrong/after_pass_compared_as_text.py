import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    for t, n, v, e in rows:
        if t not in tasks or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
    tc = Counter()
    for t in tasks:
        mine = sorted((r for r in rows if r[0] == t), key=lambda r: int(r[1]))
        for i, r in enumerate(mine, 1):
            if int(r[1]) != i or (r[2] == 'pass' and r[1] < mine[-1][1]):
                raise ValueError
        vs = {r[2] for r in mine}
        tc['pass' if 'pass' in vs else 'no_pass' if vs == {'fail'} else 'unknown'] += 1
    return tc, Counter(r[2] for r in rows)
