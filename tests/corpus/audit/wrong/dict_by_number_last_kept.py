import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {t: {} for t in tasks}
    for t, n, v, e in filter(None, rd):
        if t not in by or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        by[t][int(n)] = v
    tc, ac = Counter(), Counter()
    for d in by.values():
        vs = [d[n] for n in sorted(d)]
        if set(d) != set(range(1, len(d) + 1)) or 'pass' in vs[:-1]:
            raise ValueError
        ac.update(vs)
        tc['pass' if 'pass' in vs else 'unknown' if 'unknown' in vs or not vs else 'no_pass'] += 1
    return tc, ac
