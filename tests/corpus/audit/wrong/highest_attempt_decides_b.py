import csv, io
from collections import Counter
LABEL = {'pass': 'pass', 'fail': 'no_pass', 'unknown': 'unknown'}

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() for t in tasks) or len({*tasks}) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    latest = {t: (0, 'unknown') for t in tasks}
    ac = Counter()
    for t, n, v, e in sorted(([t, int(n), v, e] for t, n, v, e in filter(None, rd)), key=lambda r: r[1]):
        if t not in latest or v not in LABEL or (v != 'unknown' and not e.strip()):
            raise ValueError
        if latest[t][1] == 'pass' or latest[t][0] + 1 != n:
            raise ValueError
        latest[t] = n, v
        ac[v] += 1
    return Counter(LABEL[v] for n, v in latest.values()), ac
