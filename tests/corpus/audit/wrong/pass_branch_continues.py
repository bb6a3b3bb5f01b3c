import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {t: [] for t in tasks}
    for t, n, v, e in filter(None, rd):
        if t not in by or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        by[t].append((int(n), v))
    tc, ac = Counter(), Counter()
    for got in map(sorted, by.values()):
        vs = [v for _, v in got]
        if [n for n, _ in got] != list(range(1, len(got) + 1)) or 'pass' in vs[:-1]:
            raise ValueError
        if 'pass' in vs:
            tc['pass'] += 1
            ac['pass'] += 1
            continue
        ac.update(vs)
        tc['no_pass' if set(vs) == {'fail'} else 'unknown'] += 1
    return tc, ac
