import csv
import io


def audit(tasks, text):
    def fail(message):
        raise ValueError(message)

    tasks or fail("empty")
    for i, t in enumerate(tasks):
        if not isinstance(t, str) or not t.strip() or t.strip() != t or t in tasks[i + 1:]:
            fail("task")
    data = list(csv.reader(io.StringIO(text)))
    if data[:1] != [["task_id", "attempt_no", "verdict", "evidence_ref"]]:
        fail("header")
    numbers, passed_at = {}, {}
    attempts = {"pass": 0, "fail": 0, "unknown": 0}
    for t, n, v, e in (d for d in data[1:] if d):
        if t not in tasks or v not in attempts or (v != "unknown" and e.strip() == ""):
            fail("row")
        numbers.setdefault(t, []).append(int(n))
        attempts[v] += 1
        if v == "pass":
            if t in passed_at:
                fail("passed twice")
            passed_at[t] = int(n)
    for t, ns in numbers.items():
        if sorted(ns) != list(range(1, len(ns) + 1)) or passed_at.get(t, len(ns)) != len(ns):
            fail("numbers")
    return {"pass": len(passed_at), "no_pass": len(numbers) - len(passed_at), "unknown": len(tasks) - len(numbers)}, attempts
