import csv, io
from collections import Counter

def classify(vs):
    if not vs or 'unknown' in vs:
        return 'unknown'
    return 'pass' if 'pass' in vs else 'no_pass'

def audit(tasks, text):
    if not tasks or any(type(t) is not str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    h = {t: [] for t in tasks}
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, rd)):
        if t not in h or 'pass' in h[t] or n - 1 != len(h[t]):
            raise ValueError
        if v != 'unknown' and (v not in ('pass', 'fail') or not e.strip()):
            raise ValueError
        h[t].append(v)
    return Counter(map(classify, h.values())), Counter(sum(h.values(), []))
