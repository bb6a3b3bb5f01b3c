import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    log = {}
    for t, n, v, ref in filter(None, rd):
        if t not in tasks or v not in ('pass', 'fail', 'unknown') or (t, int(n)) in log:
            raise ValueError
        if v != 'unknown' and ref.isspace() or ref == '':
            raise ValueError
        log[t, int(n)] = v
    state = {}
    for (t, n), v in sorted(log.items()):
        if n != 1 and log.get((t, n - 1), 'pass') == 'pass':
            raise ValueError
        state[t] = state.get(t, 'no_pass') if v == 'fail' else v
    return Counter(state.get(t, 'unknown') for t in tasks), Counter(log.values())
