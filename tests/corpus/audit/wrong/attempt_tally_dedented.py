import csv, io
from collections import Counter
from itertools import groupby

def audit(tasks, text):
    if not tasks or any(type(t) != str or not t or t != t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    rows = sorted((t, int(n), v, e) for t, n, v, e in filter(None, rd))
    state, ac = dict.fromkeys(tasks, 'unknown'), Counter()
    for t, group in groupby(rows, lambda r: r[0]):
        if t not in state:
            raise ValueError
        state[t] = 'no_pass'
        for i, (_, n, v, e) in enumerate(group, 1):
            if i != n or state[t] == 'pass' or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
                raise ValueError
            if v != 'fail':
                state[t] = v
        ac[v] += 1
    return Counter(state.values()), ac
