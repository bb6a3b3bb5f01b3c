import csv
import io

HEADER = ["task_id", "attempt_no", "verdict", "evidence_ref"]


def audit(tasks, text):
    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = {"pass": 0, "fail": 0, "unknown": 0}

    # 규칙 1. 작업마다 시도 번호와 판정을 담을 딕셔너리를 만듭니다.
    if len(tasks) == 0:
        raise ValueError("작업 목록이 비었습니다")
    attempts = {}
    for task in tasks:
        if not isinstance(task, str) or task == "" or task != task.strip():
            raise ValueError("작업 ID가 올바르지 않습니다")
        if task in attempts:
            raise ValueError("같은 작업이 두 번 있습니다")
        attempts[task] = {}

    # 규칙 2, 3, 4, 6은 한 행씩 검사할 수 있습니다.
    rows = list(csv.reader(io.StringIO(text, newline="")))
    if len(rows) == 0 or rows[0] != HEADER:
        raise ValueError("헤더가 틀렸습니다")
    for row in rows[1:]:
        if row == []:
            continue
        if len(row) != 4:
            raise ValueError("네 칸이 아닌 행이 있습니다")
        task, cell, verdict, evidence = row
        if task not in attempts:
            raise ValueError("목록에 없는 작업입니다")
        if verdict not in attempt_counts:
            raise ValueError("판정이 올바르지 않습니다")
        number = int(cell)  # 정수가 아니면 ValueError가 납니다
        if number < 1 or number in attempts[task]:
            raise ValueError("시도 번호가 1보다 작거나 중복입니다")
        if verdict != "unknown" and evidence.strip() == "":
            raise ValueError("근거가 없습니다")
        attempts[task][number] = verdict
        attempt_counts[verdict] += 1

    # 규칙 5와 7은 한 작업의 행을 모두 읽어야 검사할 수 있습니다.
    for task in tasks:
        verdicts = []
        for number in range(1, len(attempts[task]) + 1):
            if number not in attempts[task]:
                raise ValueError("빠진 시도가 있습니다")
            if "pass" in verdicts:
                raise ValueError("통과 뒤에 시도가 있습니다")
            verdicts.append(attempts[task][number])

        if "pass" in verdicts:
            task_counts["pass"] += 1
        elif len(verdicts) == 0 or "unknown" in verdicts:
            task_counts["unknown"] += 1
        else:
            task_counts["no_pass"] += 1

    return task_counts, attempt_counts
