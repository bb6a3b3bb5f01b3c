import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) < len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by, ac, tc = {t: [] for t in tasks}, Counter(), Counter()
    for t, n, v, e in filter(None, rd):
        if t not in by or int(n) < 1 or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        by[t].append((int(n), v))
        ac[v] += 1
    for got in by.values():
        got.sort()
        for a, b in zip(got, got[1:]):
            if b[0] - a[0] != 1 or a[1] == 'pass':
                raise ValueError
        vs = {v for _, v in got}
        tc['pass' if 'pass' in vs else 'no_pass' if vs == {'fail'} else 'unknown'] += 1
    return tc, ac
