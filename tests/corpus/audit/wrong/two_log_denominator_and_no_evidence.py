import csv
import io
from collections import Counter, defaultdict

def audit(tasks, text):
    if not tasks or any(not isinstance(t, str) or not t or t != t.strip() for t in tasks) or len(set(tasks)) != len(tasks):
        raise ValueError("tasks")
    head, *tail = csv.reader(io.StringIO(text))
    if head != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    g = defaultdict(list)
    for t, n, v, _ in filter(None, tail):
        if t not in tasks or v not in ("pass", "fail", "unknown"):
            raise ValueError("row")
        g[t].append((int(n), v))
    x, y = Counter(), Counter()
    for items in g.values():
        ns, vs = zip(*sorted(items))
        if list(ns) != list(range(1, len(ns) + 1)) or "pass" in vs[:-1]:
            raise ValueError("sequence")
        x["pass" if "pass" in vs else "unknown" if "unknown" in vs else "no_pass"] += 1
        y.update(vs)
    return x, y
