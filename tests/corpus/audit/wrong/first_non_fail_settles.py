import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) < len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {t: {} for t in tasks}
    for t, n, v, e in filter(None, rd):
        if t not in by or int(n) in by[t] or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        by[t][int(n)] = v
    tc, ac = Counter(), Counter()
    for d in by.values():
        if any(not 1 <= n <= len(d) or (v == 'pass' and n < len(d)) for n, v in d.items()):
            raise ValueError
        ac.update(d.values())
        for v in d.values():
            if v != 'fail':
                tc[v] += 1
                break
        else:
            tc['no_pass' if d else 'unknown'] += 1
    return tc, ac
