import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    rows = [(int(n), t, v, e) for t, n, v, e in filter(any, rd)]
    tries, state = Counter(), {}
    for n, t, v, e in sorted(rows):
        tries[t] += 1
        if t not in tasks or tries[t] != n or state.get(t) == 'pass':
            raise ValueError
        if v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        state[t] = state.get(t, 'no_pass') if v == 'fail' else v
    return Counter(state.get(t, 'unknown') for t in tasks), Counter(r[2] for r in rows)
