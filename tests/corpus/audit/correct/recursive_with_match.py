import csv
from collections import Counter


def outcome(attempts, expected=1, so_far=None):
    match attempts:
        case []:
            return so_far or "unknown"
        case [(n, _), *_] if n != expected:
            raise ValueError(f"expected attempt {expected}")
        case [(_, "pass")]:
            return "pass"
        case [(_, "fail"), *rest]:
            return outcome(rest, expected + 1, so_far or "no_pass")
        case [(_, "unknown"), *rest]:
            return outcome(rest, expected + 1, "unknown")
    raise ValueError("attempt after a pass")


def audit(tasks, text):
    log = {}
    for task in tasks:
        match task:
            case str() if task and task == task.strip() and task not in log:
                log[task] = []
            case _:
                raise ValueError(task)
    match list(csv.reader(line + "\n" for line in text.split("\n"))):
        case [["task_id", "attempt_no", "verdict", "evidence_ref"], *rows] if log:
            pass
        case _:
            raise ValueError("header or task list")
    for row in rows:
        match row:
            case []:
                pass
            case [task, n, "unknown", _] if task in log:
                log[task].append((int(n), "unknown"))
            case [task, n, "pass" | "fail" as verdict, ref] if task in log and ref.strip():
                log[task].append((int(n), verdict))
            case _:
                raise ValueError(row)
    return Counter(outcome(sorted(a)) for a in log.values()), Counter(r[2] for r in rows if r)
