import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t.strip() == t for t in tasks) or len(tasks) != len(set(tasks)):
        raise ValueError('tasks')
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    rows = [(t, int(n), v, e) for t, n, v, e in filter(None, rd)]
    if not rows:
        return {'unknown': len(tasks)}, {}
    log = {(t, n): v for t, n, v, e in rows}
    for t, n, v, e in rows:
        if t not in tasks or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError('row')
        if len(log) != len(rows) or (n != 1 and log.get((t, n - 1), 'pass') == 'pass'):
            raise ValueError('order')
    seen = {r[0] for r in rows}
    won = {r[0] for r in rows if r[2] == 'pass'}
    unsure = {r[0] for r in rows if r[2] == 'unknown'} - won
    return {'pass': len(won), 'unknown': len(unsure), 'no_pass': len(seen - won - unsure)}, Counter(log.values())
