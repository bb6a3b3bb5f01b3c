import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if rows[:1] != [['task_id', 'attempt_no', 'verdict', 'evidence_ref']] or any(len(r) != 4 for r in rows):
        raise ValueError
    tc, ac = Counter(), Counter()
    for task in tasks:
        vs = []
        for n, v, e in sorted((int(n), v, e) for t, n, v, e in rows[1:] if t == task):
            if n != len(vs) + 1 or 'pass' in vs or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
                raise ValueError
            vs.append(v)
        ac.update(vs)
        tc['pass' if 'pass' in vs else 'no_pass' if set(vs) == {'fail'} else 'unknown'] += 1
    return tc, ac
