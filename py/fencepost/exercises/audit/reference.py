import csv
import io
from collections.abc import Iterator
from typing import Any, NamedTuple

HEADER = ["task_id", "attempt_no", "verdict", "evidence_ref"]
VERDICTS = ("pass", "fail", "unknown")

Counts = dict[str, int]
Attempts = list[tuple[int, str, int]]  # number, verdict, line


class Row(NamedTuple):
    line: int
    cells: list[str]


class Problem(NamedTuple):
    kind: str
    line: int | None = None
    task: Any = None
    detail: Any = None


def read_rows(text: str) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=""))
    return [Row(reader.line_num, cells) for cells in reader if cells]


def integer(cell: str) -> int | None:
    try:
        return int(cell)
    except ValueError:
        return None


def attempts_by_task(tasks: list[Any], rows: list[Row]) -> dict[str, Attempts]:
    """Every listed task, logged or not, with its attempts in order."""
    found: dict[str, Attempts] = {task: [] for task in tasks if isinstance(task, str)}
    for line, cells in rows[1:]:
        if len(cells) == len(HEADER) and cells[0] in found:
            number = integer(cells[1])
            if number is not None:
                found[cells[0]].append((number, cells[2], line))
    return {task: sorted(attempts) for task, attempts in found.items()}


def list_problems(tasks: list[Any]) -> Iterator[Problem]:
    if not tasks:
        yield Problem("no-tasks")
    seen = set()
    for task in tasks:
        if not isinstance(task, str) or task == "" or task != task.strip():
            yield Problem("bad-task", None, task)
        elif task in seen:
            yield Problem("duplicate-task", None, task)
        else:
            seen.add(task)


def row_problems(row: Row, listed: set[str]) -> Iterator[Problem]:
    if len(row.cells) != len(HEADER):
        yield Problem("width", row.line, row.cells[0], len(row.cells))
        return
    task, number, verdict, evidence = row.cells
    if task not in listed:
        yield Problem("unlisted-task", row.line, task)
    if integer(number) is None:
        yield Problem("not-integer", row.line, task, number)
    if verdict not in VERDICTS:
        yield Problem("verdict", row.line, task, verdict)
    elif verdict != "unknown" and not evidence.strip():
        yield Problem("evidence", row.line, task, verdict)


def sequence_problems(task: str, attempts: Attempts) -> Iterator[Problem]:
    passes = [number for number, verdict, _ in attempts if verdict == "pass"]
    previous = 0
    for number, _, line in attempts:
        if number < 1:
            yield Problem("below-one", line, task, number)
            continue
        if number == previous:
            yield Problem("duplicate-attempt", line, task, number)
        if number > previous + 1:
            yield Problem("gap", line, task, previous + 1)
        if passes and number > passes[0]:
            yield Problem("after-pass", line, task, number)
        previous = number


def problems(tasks: list[Any], rows: list[Row]) -> Iterator[Problem]:
    """Every reason why the records cannot be counted."""
    yield from list_problems(tasks)
    if not rows or rows[0].cells != HEADER:
        yield Problem("header", rows[0].line if rows else None)
        return
    by_task = attempts_by_task(tasks, rows)
    listed = set(by_task)
    for row in rows[1:]:
        yield from row_problems(row, listed)
    for task, attempts in by_task.items():
        yield from sequence_problems(task, attempts)


def status(verdicts: list[str]) -> str:
    if "pass" in verdicts:
        return "pass"
    if not verdicts or "unknown" in verdicts:
        return "unknown"
    return "no_pass"


def audit(tasks: list[str], text: str) -> tuple[Counts, Counts]:
    rows = read_rows(text)
    for problem in problems(tasks, rows):
        raise ValueError(problem)

    task_counts = {"pass": 0, "no_pass": 0, "unknown": 0}
    attempt_counts = dict.fromkeys(VERDICTS, 0)
    for attempts in attempts_by_task(tasks, rows).values():
        verdicts = [verdict for _, verdict, _ in attempts]
        task_counts[status(verdicts)] += 1
        for verdict in verdicts:
            attempt_counts[verdict] += 1
    return task_counts, attempt_counts
