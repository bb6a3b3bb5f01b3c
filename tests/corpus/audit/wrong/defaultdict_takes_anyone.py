import csv, io
from collections import Counter, defaultdict

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    h, ac = defaultdict(list), Counter()
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, rd)):
        h[t].append(v)
        if len(h[t]) != n or 'pass' in h[t][:-1]:
            raise ValueError
        if v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        ac[v] += 1
    return Counter('pass' if 'pass' in h[t] else 'unknown' if 'unknown' in h[t] or not h[t] else 'no_pass' for t in tasks), ac
