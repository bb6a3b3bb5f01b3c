import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    seen, by = set(), {t: {} for t in tasks}
    for t, n, v, e in filter(None, rd):
        if t + n in seen:
            raise ValueError('duplicate')
        seen.add(t + n)
        if t not in by or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        by[t][int(n)] = v
    tc, ac = Counter(), Counter()
    for d in by.values():
        vs = [d.get(i + 1) for i in range(len(d))]
        if None in vs or 'pass' in vs[:-1]:
            raise ValueError
        ac.update(vs)
        tc['pass' if 'pass' in vs else 'no_pass' if set(vs) == {'fail'} else 'unknown'] += 1
    return tc, ac
