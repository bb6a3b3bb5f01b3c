import csv, io, sqlite3
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    db = sqlite3.connect(':memory:')
    db.execute('create table log (task STRING, no INTEGER, verdict STRING)')
    for t, n, v, e in filter(None, rd):
        if t not in tasks or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        db.execute('insert into log values (?,?,?)', (t, str(int(n)), v))
    tc = Counter()
    for t in tasks:
        vs = []
        for n, v in db.execute('select no, verdict from log where task = ? order by no', (t,)):
            if n != len(vs) + 1 or 'pass' in vs:
                raise ValueError
            vs.append(v)
        tc['pass' if 'pass' in vs else 'no_pass' if set(vs) == {'fail'} else 'unknown'] += 1
    return tc, dict(db.execute('select verdict, count(*) from log group by 1'))
