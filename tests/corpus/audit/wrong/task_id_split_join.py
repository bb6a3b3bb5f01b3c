import csv, io
from collections import Counter

def clean(t):
    return isinstance(t, str) and t != '' and ' '.join(t.split()) == t

def audit(tasks, text):
    if not tasks or not all(map(clean, tasks)) or len(set(tasks)) != len(tasks):
        raise ValueError('tasks')
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    state, count, ac = {}, Counter(), Counter()
    for n, t, v, e in sorted((int(n), t, v, e) for t, n, v, e in filter(None, rd)):
        if t not in tasks or n != count[t] + 1 or state.get(t) == 'pass':
            raise ValueError(t)
        if not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError(t)
        count[t] = n
        ac[v] += 1
        state[t] = state.get(t, 'no_pass') if v == 'fail' else v
    return Counter(state.get(t, 'unknown') for t in tasks), ac
