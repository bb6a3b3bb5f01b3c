import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {}
    for t, n, v, e in filter(None, rd):
        if t not in tasks or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        by.setdefault(t, []).append((int(n), v))
    tc, ac = Counter(unknown=len(tasks) - len(by)), Counter()
    for got in by.values():
        ns, vs = zip(*sorted(got))
        k = len(ns)
        if min(ns) != 1 or max(ns) != k or sum(ns) != k * (k + 1) // 2 or 'pass' in vs[:-1]:
            raise ValueError
        ac.update(vs)
        tc['pass' if 'pass' in vs else 'unknown' if 'unknown' in vs else 'no_pass'] += 1
    return tc, ac
