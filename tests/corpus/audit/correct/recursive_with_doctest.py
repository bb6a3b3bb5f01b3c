import csv, doctest, io
from collections import Counter

def walk(rows, hist):
    if not rows:
        return hist
    (t, n, v, e), *rest = rows
    if t not in hist or n != len(hist[t]) + 1 or 'pass' in hist[t]:
        raise ValueError('sequence')
    match v, e.strip():
        case ('pass' | 'fail', ''):
            raise ValueError('evidence')
        case ('pass' | 'fail' | 'unknown', _):
            return walk(rest, hist | {t: hist[t] + (v,)})
    raise ValueError('verdict')

def audit(tasks, text):
    """
    >>> audit(['A'], 'task_id,attempt_no,verdict,evidence_ref')[0]['unknown']
    1
    """
    if not tasks or any(type(t) is not str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError('tasks')
    rd = csv.reader(io.StringIO(text, newline=''))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    h = walk(sorted((t, int(n), v, e) for t, n, v, e in filter(None, rd)), dict.fromkeys(tasks, ())).values()
    return Counter('pass' if 'pass' in x else 'no_pass' if set(x) == {'fail'} else 'unknown' for x in h), Counter(sum(h, ()))

doctest.testmod(verbose=True)
