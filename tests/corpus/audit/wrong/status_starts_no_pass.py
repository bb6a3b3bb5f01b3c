import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks):
        raise ValueError
    status = dict.fromkeys(tasks, 'no_pass')
    rd = csv.reader(io.StringIO(text))
    if len(status) != len(tasks) or next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    tries, ac = Counter(), Counter()
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, rd)):
        tries[t] += 1
        if status.get(t, 'pass') == 'pass' or n != tries[t] or v not in ('pass', 'fail', 'unknown'):
            raise ValueError
        if v != 'unknown' and not e.strip():
            raise ValueError
        ac[v] += 1
        if v != 'fail':
            status[t] = v
    return Counter(status.values()), ac
