import csv
import io


def audit(tasks, text):
    rows = [*csv.reader(io.StringIO(text))]
    if not rows or rows[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("Unexpected header.")
    if not tasks or any(not isinstance(t, str) or t.strip() != t or not t or tasks.count(t) > 1 for t in tasks):
        raise ValueError("Unexpected task list.")
    attempts = {"pass": 0, "fail": 0, "unknown": 0}
    by_id = {t: {} for t in tasks}
    for task_id, attempt_no, verdict, evidence_ref in (r for r in rows[1:] if r):
        if task_id not in by_id or verdict not in attempts:
            raise ValueError("Unexpected task or verdict.")
        if (n := int(attempt_no)) < 1 or n in by_id[task_id]:
            raise ValueError("Unexpected number.")
        if verdict == "pass" and not evidence_ref.strip():
            raise ValueError("A pass needs evidence.")
        by_id[task_id][n] = verdict
        attempts[verdict] += 1
    kinds = []
    for tries in by_id.values():
        if sum(tries) != len(tries) * (len(tries) + 1) // 2:
            raise ValueError("An attempt is missing.")
        ordered = [v for _, v in sorted(tries.items())]
        if "pass" in ordered:
            if ordered.index("pass") != len(ordered) - 1:
                raise ValueError("Attempt after a pass.")
            kinds.append("pass")
        else:
            kinds.append("no_pass" if ordered and "unknown" not in ordered else "unknown")
    return {k: kinds.count(k) for k in kinds}, attempts
