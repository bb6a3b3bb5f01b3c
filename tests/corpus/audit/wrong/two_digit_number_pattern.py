import csv, io, re
from collections import Counter

def audit(tasks, text):
    if not tasks or any(type(t) is not str or not t or t != t.strip() for t in tasks) or len(set(tasks)) < len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    log = {}
    for t, n, v, e in filter(None, rd):
        if not re.fullmatch(r'[1-9][0-9]?', n) or not re.fullmatch('pass|fail|unknown', v):
            raise ValueError
        if t not in tasks or (t, int(n)) in log or (v != 'unknown' and not e.strip()):
            raise ValueError
        log[t, int(n)] = v
    state = {}
    for (t, n), v in sorted(log.items()):
        if n > 1 and log.get((t, n - 1), 'pass') == 'pass':
            raise ValueError
        state[t] = state.get(t, 'no_pass') if v == 'fail' else v
    return Counter(state.get(t, 'unknown') for t in tasks), Counter(log.values())
