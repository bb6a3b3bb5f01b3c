import csv
import io
from collections import Counter


def attempts_of(text):
    r = csv.reader(io.StringIO(text))
    if next(r, None) != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("header")
    for t, n, v, e in filter(None, r):
        if v not in ("pass", "fail", "unknown") or not (e.strip() or v == "unknown"):
            raise ValueError("verdict")
        yield int(n), t, v


def audit(tasks, text):
    story = {t: "" for t in tasks if isinstance(t, str) and t and t.strip() == t}
    if not 0 < len(story) == len(tasks):
        raise ValueError("tasks")
    rows = sorted(attempts_of(text))
    for n, t, v in rows:
        if t not in story or story[t].endswith("p") or len(story[t]) + 1 != n:
            raise ValueError("sequence")
        story[t] += v[0]
    first = Counter(v for _, _, v in rows)
    second = Counter("pass" if "p" in s else "unknown" if "u" in s or not s else "no_pass" for s in story.values())
    return first, second
