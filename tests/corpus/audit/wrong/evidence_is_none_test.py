import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.DictReader(io.StringIO(text))
    if rd.fieldnames != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    by = {t: [] for t in tasks}
    for r in rd:
        if None in r or r['task_id'] not in by or r['verdict'] not in ('pass', 'fail', 'unknown'):
            raise ValueError('row')
        if r['verdict'] != 'unknown' and r['evidence_ref'] is None:
            raise ValueError('no evidence')
        by[r['task_id']].append((int(r['attempt_no']), r['verdict']))
    tc, ac = Counter(), Counter()
    for got in by.values():
        vs = [v for _, v in sorted(got)]
        if sorted(n for n, _ in got) != list(range(1, len(got) + 1)) or 'pass' in vs[:-1]:
            raise ValueError('order')
        ac.update(vs)
        tc['pass' if 'pass' in vs else 'no_pass' if set(vs) == {'fail'} else 'unknown'] += 1
    return tc, ac
