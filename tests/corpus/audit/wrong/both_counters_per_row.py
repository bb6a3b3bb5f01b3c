import csv, io
from collections import Counter
KIND = {'pass': 'pass', 'fail': 'no_pass', 'unknown': 'unknown'}

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, []) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    tc, ac, hist = Counter(), Counter(), {t: [] for t in tasks}
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, rd)):
        if t not in hist or v not in KIND or n != len(hist[t]) + 1 or 'pass' in hist[t]:
            raise ValueError
        if v != 'unknown' and not e.strip():
            raise ValueError
        hist[t].append(v)
        ac[v] += 1
        tc[KIND[v]] += 1
    return tc, ac
