import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError('tasks')
    rows = list(filter(None, csv.reader(io.StringIO(text))))
    if rows[:1] != [['task_id', 'attempt_no', 'verdict', 'evidence_ref']]:
        raise ValueError('header')
    del rows[0]
    if not rows:
        return Counter(unknown=len(tasks)), Counter()
    for t, n, v, e in rows:
        if t not in tasks or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError('row')
    tc = Counter()
    for t in tasks:
        mine = sorted((int(r[1]), r[2]) for r in rows if r[0] == t)
        if any(n != i or (v == 'pass' and i != len(mine)) for i, (n, v) in enumerate(mine, 1)):
            raise ValueError(t)
        if all(v == 'fail' for _, v in mine):
            tc['no_pass'] += 1
        else:
            tc['pass' if mine[-1][1] == 'pass' else 'unknown'] += 1
    return tc, Counter(r[2] for r in rows)
