import csv, io
from collections import defaultdict
from fractions import Fraction

def audit(tasks, text):
    names = []
    while tasks:
        t = tasks.pop()
        if not isinstance(t, str) or not t or t != t.strip() or t in names:
            raise ValueError('작업 목록')
        names.append(t)
    rd = csv.reader(io.StringIO(text, newline=''))
    if not names or next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError('입력')
    rows = [(t, int(n), v, e) for t, n, v, e in filter(None, rd)]
    tc, ac = defaultdict(int), defaultdict(int)
    for a in rows:
        if a[0] not in names or not (a[2] == 'unknown' or a[2] in ('pass', 'fail') and a[3].strip()):
            raise ValueError(a)
        peers = [b for b in rows if b[0] == a[0] and b is not a]
        for b in peers:
            print('비교', a[1], b[1])
            if a[1] == b[1] or (a[2] == 'pass' and b[1] > a[1]):
                raise ValueError(b)
        if not 1 <= a[1] <= len(peers) + 1:
            raise ValueError(a)
        ac[a[2]] += 1
    for t in names:
        vs = {r[2] for r in rows if r[0] == t}
        tc['pass' if 'pass' in vs else 'no_pass' if vs == {'fail'} else 'unknown'] += 1
    print('통과율', Fraction(tc['pass'], len(names)))
    return tc, ac
