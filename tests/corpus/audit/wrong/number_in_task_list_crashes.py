import csv
import io


def audit(tasks, text):
    if not tasks:
        raise ValueError("Give at least one task")
    for task in tasks:
        if not task or task.strip() != task or tasks.count(task) > 1:
            raise ValueError("Bad task " + repr(task))
    all_rows = list(csv.reader(io.StringIO(text)))
    if not all_rows or all_rows[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("Bad header")
    attempts = []
    for row in all_rows[1:]:
        if not row:
            continue
        if len(row) != 4 or row[0] not in tasks or row[2] not in ["pass", "fail", "unknown"]:
            raise ValueError("Bad row")
        if row[2] in ["pass", "fail"] and len(row[3].strip()) == 0:
            raise ValueError("No evidence")
        attempts.append((int(row[1]), row[0], row[2]))
    attempts.sort()
    task_counts, attempt_counts = {}, {}
    for task in tasks:
        so_far = []
        for number, owner, verdict in attempts:
            if owner != task:
                continue
            if number != len(so_far) + 1 or "pass" in so_far:
                raise ValueError("Bad attempt")
            so_far.append(verdict)
            attempt_counts[verdict] = attempt_counts.get(verdict, 0) + 1
        label = "unknown"
        if "pass" in so_far:
            label = "pass"
        elif so_far and "unknown" not in so_far:
            label = "no_pass"
        task_counts[label] = task_counts.get(label, 0) + 1
    return task_counts, attempt_counts
