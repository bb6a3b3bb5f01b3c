import csv, io
from collections import Counter
from itertools import groupby

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    rows = [(t, int(n), v, e) for t, n, v, e in filter(None, rd)]
    rows.sort(key=lambda r: (r[0].lower(), r[1]))
    if len({r[:2] for r in rows}) != len(rows):
        raise ValueError
    state = dict.fromkeys(tasks, 'unknown')
    for t, g in groupby(rows, lambda r: r[0]):
        _, ns, vs, es = zip(*g)
        if t not in state or ns != tuple(range(1, len(ns) + 1)) or 'pass' in vs[:-1]:
            raise ValueError
        if not all(v == 'unknown' or v in ('pass', 'fail') and e.strip() for v, e in zip(vs, es)):
            raise ValueError
        state[t] = 'pass' if 'pass' in vs else 'unknown' if 'unknown' in vs else 'no_pass'
    return Counter(state.values()), Counter(r[2] for r in rows)
