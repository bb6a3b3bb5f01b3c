import csv, io

def audit(tasks, text):
    if not tasks or not all(type(t) is str and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    head, *rows = list(csv.reader(io.StringIO(text))) or [[]]
    rows = [r for r in rows if r]
    if head != 'task_id attempt_no verdict evidence_ref'.split() or any(len(r) != 4 for r in rows):
        raise ValueError
    tasks = sorted({r[0] for r in rows})
    tc, ac = {'pass': 0, 'no_pass': 0, 'unknown': 0}, {'pass': 0, 'fail': 0, 'unknown': 0}
    for t in tasks:
        state = 'no_pass'
        for i, (_, n, v, e) in enumerate(sorted((r for r in rows if r[0] == t), key=lambda r: int(r[1])), 1):
            if int(n) != i or state == 'pass' or v not in ac or (v != 'unknown' and not e.strip()):
                raise ValueError
            ac[v] += 1
            if v != 'fail':
                state = v
        tc[state] += 1
    return tc, ac
