import csv, io
from collections import Counter

def audit(tasks, text):
    if not tasks or any(type(t) is not str or not t or t != t.strip() or tasks.count(t) > 1 for t in tasks):
        raise ValueError
    rd = csv.reader(io.StringIO(text))
    if next(rd, None) != ['task_id', 'attempt_no', 'verdict', 'evidence_ref']:
        raise ValueError
    nums, words = {t: [] for t in tasks}, {t: Counter() for t in tasks}
    for t, n, v, e in filter(None, rd):
        if t not in nums or v not in ('pass', 'fail', 'unknown') or (v != 'unknown' and not e.strip()):
            raise ValueError
        nums[t].append(int(n))
        words[t][v] += 1
    if any(sorted(x) != list(range(1, len(x) + 1)) for x in nums.values()):
        raise ValueError
    tc = Counter('pass' if w['pass'] else 'unknown' if w['unknown'] or not w else 'no_pass' for w in words.values())
    return tc, sum(words.values(), Counter())
