import csv, io
from collections import Counter, defaultdict

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() for t in tasks) or len(set(tasks)) < len(tasks):
        raise ValueError('tasks')
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if rows[:1] != [['task_id', 'attempt_no', 'verdict', 'evidence_ref']]:
        raise ValueError('header')
    by = defaultdict(list)
    for t, n, v, e in rows[1:]:
        if t not in tasks or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError('row')
        by[t].append((int(n), v))
    tc = Counter()
    for got in by.values():
        ns, vs = zip(*sorted(got))
        if ns != tuple(range(1, len(ns) + 1)) or 'pass' in vs[:-1]:
            raise ValueError('sequence')
        tc['pass' if 'pass' in vs else 'unknown' if 'unknown' in vs else 'no_pass'] += 1
    return tc, Counter(r[2] for r in rows[1:])
