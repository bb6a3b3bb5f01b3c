import csv, io, collections

def audit(tasks, text):
    if tasks == [] or [t for t in tasks if type(t) != str or t == '' or t != t.strip()]:
        raise ValueError
    state = dict.fromkeys(tasks, 'unknown')
    if len(state) != len(tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, 0) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    got = []
    for row in rd:
        if not row: continue
        t, n, v, e = row
        if t not in state or v not in ('pass', 'fail', 'unknown'):
            raise ValueError
        if v != 'unknown' and not e.strip():
            raise ValueError
        got.append((t, int(n), v))
        state[t] = 'no_pass' if v == 'fail' else v
    for t, n, v in got:
        nums = [m for u, m, _ in got if u == t]
        if nums.count(n) > 1 or not 1 <= n <= len(nums) or (v == 'pass' and n < len(nums)):
            raise ValueError
    return collections.Counter(state.values()), collections.Counter(g[2] for g in got)
