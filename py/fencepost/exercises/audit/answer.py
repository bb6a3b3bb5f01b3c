import csv
import io

HEADER = ["task_id", "attempt_no", "verdict", "evidence_ref"]


def audit(tasks, text):
    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = {"pass": 0, "fail": 0, "unknown": 0}

    # Rule 1. Each task gets a dictionary from attempt number to verdict.
    if len(tasks) == 0:
        raise ValueError("the task list is empty")
    attempts = {}
    for task in tasks:
        if not isinstance(task, str) or task == "" or task != task.strip():
            raise ValueError("a task ID is not valid")
        if task in attempts:
            raise ValueError("a task is listed twice")
        attempts[task] = {}

    # Rules 2, 3, 4 and 6 can be checked one row at a time.
    rows = list(csv.reader(io.StringIO(text, newline="")))
    if len(rows) == 0 or rows[0] != HEADER:
        raise ValueError("the header is wrong")
    for row in rows[1:]:
        if row == []:
            continue
        if len(row) != 4:
            raise ValueError("a row does not have four cells")
        task, cell, verdict, evidence = row
        if task not in attempts:
            raise ValueError("a task is not listed")
        if verdict not in attempt_counts:
            raise ValueError("a verdict is not valid")
        number = int(cell)  # raises ValueError if it is not an integer
        if number < 1 or number in attempts[task]:
            raise ValueError("an attempt number is below 1 or repeated")
        if verdict != "unknown" and evidence.strip() == "":
            raise ValueError("evidence is missing")
        attempts[task][number] = verdict
        attempt_counts[verdict] += 1

    # Rules 5 and 7 need all of a task's rows.
    for task in tasks:
        verdicts = []
        for number in range(1, len(attempts[task]) + 1):
            if number not in attempts[task]:
                raise ValueError("an attempt is missing")
            if "pass" in verdicts:
                raise ValueError("an attempt comes after a pass")
            verdicts.append(attempts[task][number])

        if "pass" in verdicts:
            task_counts["pass"] += 1
        elif len(verdicts) == 0 or "unknown" in verdicts:
            task_counts["unknown"] += 1
        else:
            task_counts["no_pass"] += 1

    return task_counts, attempt_counts
