import csv, io

def audit(tasks, text):
    lines = [l for l in csv.reader(io.StringIO(text)) if any(c.strip() for c in l)]
    if not lines or lines[0] != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('header')
    d = {}
    for t in tasks:
        if type(t) != str or not t or t != t.strip() or t in d:
            raise ValueError('task')
        d[t] = {}
    if not d:
        raise ValueError('empty')
    ac = {'pass': 0, 'fail': 0, 'unknown': 0}
    for t, n, v, e in lines[1:]:
        n = int(n)
        if t not in d or v not in ac or n in d[t] or (v != 'unknown' and not e.strip()):
            raise ValueError('row')
        d[t][n] = v
        ac[v] += 1
    tc = {'pass': 0, 'no_pass': 0, 'unknown': 0}
    for m in d.values():
        vs = [m.get(i + 1) for i in range(len(m))]
        if None in vs or 'pass' in vs[:-1]:
            raise ValueError('numbers')
        if 'pass' in vs: tc['pass'] += 1
        elif not vs or 'unknown' in vs: tc['unknown'] += 1
        else: tc['no_pass'] += 1
    return tc, ac
