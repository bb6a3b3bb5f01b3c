import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    state, log = dict.fromkeys(tasks, 'unknown'), {}
    for t, n, v, e in filter(None, rd):
        key = t, int(n)
        if t not in state or key in log or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        log[key] = v
        state[t] = v.replace('fail', 'no_pass')
    for t, n in log:
        if n != 1 and log.get((t, n - 1)) not in ('fail', 'unknown'):
            raise ValueError
    return Counter(state.values()), Counter(log.values())
