import csv
import io


def audit(tasks, text):
    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = {"pass": 0, "fail": 0, "unknown": 0}
    rows = [r for r in csv.reader(io.StringIO(text)) if len(r) > 0]
    if len(rows) == 0 or rows[0] != ["task_id", "attempt_no", "verdict", "evidence_ref"]:
        raise ValueError("The header is wrong")
    if len(tasks) == 0:
        raise ValueError("There are no tasks")
    rows = rows[1:]
    for row in rows:
        if len(row) != 4 or row[0] not in tasks or row[2] not in attempt_counts:
            raise ValueError("A row is wrong")
        if row[2] != "unknown" and row[3].strip() == "":
            raise ValueError("Evidence is missing")
        attempt_counts[row[2]] += 1
    rows.sort(key=lambda row: int(row[1]))
    for task in tasks:
        if not isinstance(task, str) or task == "" or task != task.strip() or tasks.count(task) > 1:
            raise ValueError("A task is wrong")
        verdicts = []
        for row in rows:
            if row[0] == task:
                if "pass" in verdicts or int(row[1]) != len(verdicts) + 1:
                    raise ValueError("The attempts are wrong")
                verdicts.append(row[2])
        if len(verdicts) == 0 or "unknown" in verdicts:
            task_counts["unknown"] += 1
        elif "pass" in verdicts:
            task_counts["pass"] += 1
        else:
            task_counts["no_pass"] += 1
    return task_counts, attempt_counts
