import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    for t, n, v, e in rows:
        if t not in tasks or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
    tc = Counter()
    for t in tasks:
        ns = [int(r[1]) for r in rows if r[0] == t]
        vs = [r[2] for r in rows if r[0] == t]
        if not ns:
            tc['unknown'] += 1
            continue
        if min(ns) != 1 or len(set(ns)) != len(ns) or any(v == 'pass' and n < max(ns) for n, v in zip(ns, vs)):
            raise ValueError
        tc['pass' if 'pass' in vs else 'unknown' if 'unknown' in vs else 'no_pass'] += 1
    return tc, Counter(r[2] for r in rows)
