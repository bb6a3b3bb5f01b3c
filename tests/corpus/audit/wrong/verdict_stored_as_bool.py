import csv, io

def audit(tasks, text):
    if not tasks or any(type(t) is not str or t == '' or t.strip() != t or tasks.count(t) != 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    ok = {t: [] for t in tasks}
    for t, n, v, e in sorted((t, int(n), v, e) for t, n, v, e in filter(None, rd)):
        if t not in ok or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        if any(ok[t]) or n != len(ok[t]) + 1:
            raise ValueError
        ok[t].append(v == 'pass')
    good = sum(map(any, ok.values()))
    empty = sum(not x for x in ok.values())
    return ({'pass': good, 'unknown': empty, 'no_pass': len(tasks) - good - empty},
            {'pass': good, 'fail': sum(map(len, ok.values())) - good})
