import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() or t in tasks[:i] for i, t in enumerate(tasks)):
        raise ValueError('tasks')
    rows = [r for r in csv.reader(io.StringIO(text)) if r]
    if not rows or rows.pop(0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    for t, n, v, e in rows:
        if t not in tasks or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError('row')
    out = []
    for t in tasks:
        mine = [r for r in rows if r[0] == t]
        wins = [int(r[1]) for r in mine if r[2] == 'pass']
        if sorted(int(r[1]) for r in mine) != list(range(1, len(mine) + 1)) or wins not in ([], [len(mine)]):
            raise ValueError('order')
        if wins:
            out.append('pass')
        elif mine and mine[-1][2] == 'fail':
            out.append('no_pass')
        else:
            out.append('unknown')
    return Counter(out), Counter(r[2] for r in rows)
