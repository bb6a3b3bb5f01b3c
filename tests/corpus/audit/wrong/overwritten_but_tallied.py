import csv, io

def audit(tasks, text):
    if not tasks or any(type(t) is not str or not t or t != t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    ac, table = {'pass': 0, 'fail': 0, 'unknown': 0}, {}
    for t, n, v, e in filter(None, rd):
        if t not in tasks or v not in ac or (v != 'unknown' and not e.strip()):
            raise ValueError
        table[t, int(n)] = v
        ac[v] += 1
    state = {}
    for (t, n), v in sorted(table.items()):
        if (n != 1 and (t, n - 1) not in table) or state.get(t) == 'pass':
            raise ValueError
        if v == 'fail':
            state.setdefault(t, 'no_pass')
        else:
            state[t] = v
    final = [state.get(t, 'unknown') for t in tasks]
    return {k: final.count(k) for k in final}, ac
