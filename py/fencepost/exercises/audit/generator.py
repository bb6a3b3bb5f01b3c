"""Valid logs, logs with exactly one fault, and ways to make them smaller."""

import csv
import io
from collections.abc import Iterator
from random import Random
from typing import Any

from fencepost.judge.smaller import shorter
from fencepost.text import Text

from .reference import HEADER, VERDICTS, integer

Args = dict[str, Any]
Rows = list[list[str]]

PLAIN_TASKS = ["A", "B", "C"]
ODD_TASKS = [["a", "A"], ["07", "7"], ["A,B", 'A"'], ["A  B", "가"], ["A", "AA"], ["#A", "task_id"]]
ODD_EVIDENCE = ["r,1", 'r "1"', "r\n1", "0", " r ", "r;1", "none", "-", "r\\"]
# One letter to an attempt: pass, fail, unknown.
HISTORIES = ["p", "f", "u", "", "fp", "up", "uf", "fu", "ff", "ffp", "ufp", "fuf", "uu"]

# Each fault is (where, what). They take turns, so a default search meets every one.
FAULTS: list[tuple[str, Any]] = [
    *(("list", extra) for extra in ["", " D", "D ", " ", "D\t", 7, None, ["D"]]),
    *(("attempts", numbers) for numbers in [
        "1f 3f", "1f 1f", "1p 2f", "2f", "0f", "1f 1u", "1p 2u", "1p 2p", "0f 1f", "-1f", "1f 1p",
        "1f 1f 3f", "1f 2p 3f", "1u 3p", "1f 2f 4f", "1u 1u", "0f 2f", "1f 1f 4f 4f",
        "1f 2f 3f 4f 5f 6f 7f 8f 9p 10f",
    ]),
    *(("row", cells) for cells in [
        "Z|1|fail|r", "Z|1|unknown|", "Z|1|pass|r", "d|1|pass|r", "DD|1|pass|r", " D|1|pass|r", "D |1|fail|r",
        "D|1|PASS|r", "D|1|error|r", "D|1||r", "D|1| pass|r", "D|1|no_pass|r",
        "D|x|fail|r", "D|1.5|fail|r", "D|1.0|fail|r", "D||fail|r",
        "D|1|pass|", "D|1|fail|", "D|1|pass| ", "D|1|fail|  ", "D|1|fail|\t",
        "D|1|unknown", "D|1|pass", "D|1|pass|r|x", "D|1|unknown||", "D", "|||", " ", "|".join(HEADER),
    ]),
    *(("header", names) for names in [
        ["task", *HEADER[1:]], [HEADER[0].upper(), *HEADER[1:]], [*HEADER, "note"], HEADER[:3],
        [HEADER[0], f" {HEADER[1]}", *HEADER[2:]], [*HEADER[:3], "evidence"],
    ]),
    ("swapped columns", None), ("no header", None), ("no text", None),
    ("no tasks", None), ("task twice", None),
]  # fmt: skip


def generate(rng: Random, index: int) -> Args:
    turn = index // 2
    odd = turn % 4 == 3
    tasks = list(ODD_TASKS[turn // 4 % len(ODD_TASKS)]) if odd else PLAIN_TASKS[: turn % 3 + 1]
    histories = [HISTORIES[turn % len(HISTORIES)], *rng.choices(HISTORIES, k=2)]
    if index % 32 == 30:
        histories[0] = "f" * rng.randint(9, 10) + rng.choice("pf")
    rows = [
        _row(task, f"{number}{letter}")
        for task, history in zip(tasks, histories, strict=False)
        for number, letter in enumerate(history, 1)
    ]
    if index % 2:
        # A stride that shares no factor with the count mixes the kinds of fault early.
        return _with_fault(rng, tasks, rows, *FAULTS[turn * 11 % len(FAULTS)])
    for row in rows:
        if turn % 4 == 2:
            row[3] = rng.choice(ODD_EVIDENCE + ["", " "] * (row[2] == "unknown"))
    if turn % 2:
        rng.shuffle(rows)
    if turn % 5 == 4:
        rows.insert(rng.randint(0, len(rows)), [])
    text = _write([HEADER, *rows], "\r\n" if turn % 7 == 5 else "\n", quoted=turn % 11 == 8)
    return {"tasks": tasks, "text": text.rstrip("\r\n") if turn % 6 == 3 else text}


def _row(task: str, attempt: str) -> list[str]:
    verdict = next(verdict for verdict in VERDICTS if verdict[0] == attempt[-1])
    return [task, attempt[:-1], verdict, "" if verdict == "unknown" else "r"]


def _with_fault(rng: Random, tasks: list[Any], rows: Rows, where: str, what: Any) -> Args:
    if where == "list":
        tasks.append(what)
    elif where == "task twice":
        tasks.append(tasks[0])
    elif where == "no tasks":
        tasks, rows = [], []
    elif where == "attempts":
        tasks.insert(rng.randint(0, len(tasks)), "D")
        rows += [_row("D", attempt) for attempt in what.split()]
    elif where == "row":
        tasks.append("D")
        rows.append(what.split("|"))
    if rng.random() < 0.5:
        rng.shuffle(rows)
    if where == "header":
        table = [what, *([*row, "x"][: len(what)] for row in rows)]
    elif where == "swapped columns":
        # With the verdict in both columns, a row is valid whichever way it is read.
        table = [[*HEADER[:2], HEADER[3], HEADER[2]], *([*row[:3], row[2]] for row in rows)]
    else:
        table = {"no header": rows, "no text": []}.get(where, [HEADER, *rows])
    return {"tasks": tasks, "text": _write(table)}


def _write(table: Rows, line_end: str = "\n", *, quoted: bool = False) -> str:
    out = io.StringIO()
    writer = csv.writer(
        out, lineterminator=line_end, quoting=csv.QUOTE_ALL if quoted else csv.QUOTE_MINIMAL
    )
    writer.writerows(table)
    return out.getvalue()


def _read(text: str) -> Rows:
    return list(csv.reader(io.StringIO(text, newline="")))


def smaller(tasks: list[Any], text: str) -> Iterator[Args]:
    """Fewer rows and tasks, then plainer cells. The way the text is written is kept if needed."""
    table = _read(text)
    head, rows = table[:1], table[1:]

    def log(tasks: list[Any], rows: Rows) -> Args:
        line_end = "\r\n" if "\r\n" in text else "\n"
        written = _write(head + rows, line_end, quoted=text.startswith('"'))
        return {"tasks": tasks, "text": written if text.endswith("\n") else written.rstrip("\r\n")}

    for index, task in enumerate(tasks):
        yield log(tasks[:index] + tasks[index + 1 :], [row for row in rows if row[:1] != [task]])
    for fewer in shorter(rows):
        yield log(tasks, fewer)
    for index in range(len(rows)):
        yield log(tasks, _without_attempt(rows, index))
    yield {"tasks": tasks, "text": _write(table)}
    if rows != sorted(rows) and all(rows):
        yield log(tasks, sorted(rows))
    for index, row in enumerate(rows):
        if len(row) == len(HEADER) and row[3] not in ("", "r"):
            yield log(
                tasks,
                [*rows[:index], [*row[:3], "r" if row[3].strip() else ""], *rows[index + 1 :]],
            )
    unused = [name for name in PLAIN_TASKS if name not in tasks]
    for task in tasks:
        if unused and task not in PLAIN_TASKS[: len(tasks)]:
            renamed = [[unused[0], *row[1:]] if row[:1] == [task] else row for row in rows]
            yield log([unused[0] if other == task else other for other in tasks], renamed)


def _without_attempt(rows: Rows, index: int) -> Rows:
    """The task's later attempts move up, so that no gap opens."""
    task, removed = [*rows[index], "", ""][:2]
    kept = [list(row) for row in (*rows[:index], *rows[index + 1 :])]
    for row in kept:
        number = integer(row[1]) if row[1:] and row[0] == task else None
        if number is not None and number > (integer(removed) or number):
            row[1] = str(number - 1)
    return kept


def describe(tasks: list[Any], text: str) -> Text:
    table = _read(text)
    rows = [",".join(row) for row in table[1:] if row]
    if text != _write([HEADER, *filter(None, table[1:])]) or '"' in text or len(rows) > 3:
        log = Text("the log shown", "아래와 같은 로그일")
    elif rows:
        shown = ", ".join(f"`{row}`" for row in rows)
        log = Text(f"the row{'s' * (len(rows) > 1)} {shown}", f"로그의 행이 {shown}일")
    else:
        log = Text("no rows", "로그에 행이 없을")
    return Text(f"With the tasks `{tasks}` and {log.en}", f"작업 목록이 `{tasks}`이고 {log.ko} 때")
