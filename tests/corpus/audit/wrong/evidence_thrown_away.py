import csv, io
from collections import Counter
RANK = ['fail', 'unknown', 'pass']

def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() and tasks.count(t) == 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    rows = sorted((tasks.index(t), int(n), RANK.index(v)) for t, n, v, _ in filter(None, rd))
    ranks = [[] for _ in tasks]
    for i, n, r in rows:
        if n != len(ranks[i]) + 1 or 2 in ranks[i]:
            raise ValueError
        ranks[i].append(r)
    return Counter(['no_pass', 'unknown', 'pass'][max(x, default=1)] for x in ranks), Counter(RANK[r[2]] for r in rows)
