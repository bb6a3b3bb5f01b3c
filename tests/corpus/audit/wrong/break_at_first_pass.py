import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {t: {} for t in tasks}
    for t, n, v, e in filter(None, rd):
        n = int(n)
        if t not in by or n < 1 or n in by[t] or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        by[t][n] = v
    tc, ac = Counter(), Counter()
    for d in by.values():
        result = 'no_pass' if d else 'unknown'
        for n in range(1, len(d) + 1):
            if n not in d:
                raise ValueError
            ac[d[n]] += 1
            if d[n] != 'fail':
                result = d[n]
            if result == 'pass':
                break
        tc[result] += 1
    return tc, ac
