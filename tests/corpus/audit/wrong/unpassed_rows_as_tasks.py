import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    log = {}
    for t, n, v, e in filter(None, rd):
        if t not in tasks or (t, int(n)) in log or not (v == 'unknown' or v in ('pass', 'fail') and e.strip()):
            raise ValueError
        log[t, int(n)] = v
    if any(n != 1 and log.get((t, n - 1)) in (None, 'pass') for t, n in log):
        raise ValueError
    passed = {t for (t, n), v in log.items() if v == 'pass'}
    rest = [v for (t, n), v in log.items() if t not in passed]
    silent = sum((t, 1) not in log for t in tasks)
    return {'pass': len(passed), 'no_pass': rest.count('fail'), 'unknown': rest.count('unknown') + silent}, Counter(log.values())
