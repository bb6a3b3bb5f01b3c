import csv
import io
from collections import Counter
from itertools import groupby


def audit(tasks, text):
    if not tasks or not all(isinstance(t, str) and t and t == t.strip() for t in tasks) or len(set(tasks)) < len(tasks):
        raise ValueError("bad task list")
    header, *body = csv.reader(io.StringIO(text))
    if header != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("bad header")
    rows = sorted((t, int(n), v, e) for t, n, v, e in filter(None, body))
    outcome = Counter()
    for task, group in groupby(rows, lambda r: r[0]):
        _, numbers, verdicts, refs = zip(*group)
        if task not in tasks or set(verdicts) - {"pass", "fail", "unknown"}:
            raise ValueError("unknown name")
        if numbers != tuple(range(1, len(numbers) + 1)) or "pass" in verdicts[:-1]:
            raise ValueError("bad sequence")
        if any(v != "unknown" and not e.strip() for v, e in zip(verdicts, refs)):
            raise ValueError("no evidence")
        outcome["pass" if "pass" in verdicts else "unknown" if "unknown" in verdicts else "no_pass"] += 1
    return outcome, Counter(r[2] for r in rows)
