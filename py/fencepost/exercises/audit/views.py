import csv
import io
import re
from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from fencepost.blocks import (
    Grid,
    GridRow,
    Lazy,
    Mark,
    Note,
    Rate,
    Rates,
    Row,
    Table,
    Tone,
    View,
    visible,
)
from fencepost.problems import Problem
from fencepost.text import Text

from .reference import (
    HEADER,
    VERDICTS,
    Attempts,
    Counts,
    attempts_by_task,
    audit,
    problems,
    read_rows,
    status,
)

TASK = Text("Task", "작업")
STATUS = Text("Status", "상태")
ATTEMPTS = Text("Attempts, in order", "시도(번호 순)")
BY_TASK = Text("Attempts by task", "작업별 시도")
TASK_LIST = Text("task list", "작업 목록")
PART_ROWS = 10_000
FIRST_LINE = re.compile(",".join(HEADER) + "[\r\n]")
LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")
TONES: dict[str, Tone] = {"pass": "good", "fail": "bad", "no_pass": "bad", "unknown": "warn"}
MESSAGES = {
    "no-tasks": Text(
        "The task list is empty. List the tasks that were planned.",
        "작업 목록이 비어 있습니다. 하기로 한 작업을 적으세요.",
    ),
    "bad-task": Text(
        "A task ID must be a non-empty string with no outer spaces. Correct the list.",
        "작업 ID는 비어 있지 않고 앞뒤에 공백이 없는 문자열이어야 합니다. 목록을 고치세요.",
    ),
    "duplicate-task": Text(
        "This task is a duplicate. List each task once.",
        "목록에 같은 작업이 중복됩니다. 한 번만 적으세요.",
    ),
    "header": Text("The header must be exactly {header}.", "헤더는 정확히 {header}여야 합니다."),
    "width": Text(
        "This row has too {few_or_many} cells for the header. Look for a missing separator, or a cell that needs double quotes.",
        "칸의 수가 헤더와 다릅니다. 구분 기호가 빠졌거나 큰따옴표로 감싸야 할 칸이 있는지 보세요.",
    ),
    "unlisted-task": Text(
        "This task_id is not on the task list. Find out whether the list or the log is wrong.",
        "작업 목록에 없는 task_id입니다. 목록과 로그 중 어느 쪽이 틀렸는지 확인하세요.",
    ),
    "verdict": Text(
        'The verdict "{detail}" is not allowed. Use one of {verdicts}.',
        '판정(verdict) 값이 "{detail}"입니다. {verdicts} 중 하나를 쓰세요.',
    ),
    "not-integer": Text(
        'The attempt_no "{detail}" cannot be read as an integer. Write it in digits alone.',
        '시도 번호(attempt_no) "{detail}": 정수로 읽을 수 없습니다. 숫자만 적으세요.',
    ),
    "below-one": Text(
        "The attempt_no {detail} is below 1. Attempts are numbered from 1.",
        "시도 번호(attempt_no)가 1보다 작습니다({detail}). 번호는 1부터 매깁니다.",
    ),
    "duplicate-attempt": Text(
        "Duplicate attempt number {detail}. Find out whether this is one attempt logged twice, or two.",
        "{detail}번 시도가 중복됩니다. 한 시도를 두 번 적은 것인지, 서로 다른 시도인지 확인하세요.",
    ),
    "gap": Text(
        "Attempt {detail} is missing. Look for its record; do not renumber the others.",
        "{detail}번 시도가 빠졌습니다. 번호를 다시 매기지 말고 그 기록을 찾아보세요.",
    ),
    "evidence": Text(
        "This {detail} has no evidence_ref. Say where the result of the check is kept.",
        "{detail} 판정에 근거(evidence_ref)가 없습니다. 검사 결과를 찾아갈 수 있는 값을 적으세요.",
    ),
    "after-pass": Text(
        "Attempt {detail} comes after a pass. Find out why the task ran again.",
        "통과한 뒤에 {detail}번 시도가 있습니다. 왜 다시 실행했는지 확인하세요.",
    ),
}
NOT_COUNTED = Text(
    "Nothing is counted or repaired. Look at the records; do not delete or renumber rows to make a problem go away.",
    "집계하지도, 대신 고치지도 않았습니다. 행을 지우거나 번호를 다시 매기지 말고 원래 기록을 살펴보세요.",
)
TWO_RATES = Note(
    Text("Two rates, two questions", "두 통과율은 뜻이 다릅니다"),
    Text(
        "One says how much of the planned work passed in the end, the other how often an attempt passed. Neither estimates a whole service.",
        "하나는 하기로 한 일이 결국 얼마나 통과했는지, 다른 하나는 시도가 얼마나 자주 통과했는지를 알려 줍니다. 어느 쪽도 서비스 전체의 추정치는 아닙니다.",
    ),
)


class Part(NamedTuple):
    """Some of the tasks, with their rows under a header."""

    tasks: list[Any]
    text: str
    positions: Sequence[int]
    """Which of the whole log's rows each row is."""
    lines: Sequence[int] | None = None
    """Each row's line in the whole log, unless this is the whole log."""


def split(tasks: list[Any], text: str) -> list[Part]:
    """Tasks are judged apart, so a long log can go to the reference in parts that fit in memory."""
    count = text.count("\n") // PART_ROWS + 1
    if count == 1 or set(map(type, tasks)) != {str} or not FIRST_LINE.match(text):
        return [Part(tasks, text, range(len(text)))]
    reader = csv.reader(found[0] for found in LINE.finditer(text))
    next(reader)
    part_of = dict.fromkeys(tasks, 0)
    count = min(count, len(part_of))
    for index, task in enumerate(part_of):
        part_of[task] = index * count // len(part_of)
    listed: list[list[str]] = [[] for _ in range(count)]
    for task in tasks:
        listed[part_of[task]].append(task)
    texts = [io.StringIO() for _ in listed]
    writers = [csv.writer(each) for each in texts]
    positions, lines = [array("I") for _ in listed], [array("I") for _ in listed]
    for writer in writers:
        writer.writerow(HEADER)
    for position, cells in enumerate(filter(None, reader)):
        at = part_of.get(cells[0], position % count)
        writers[at].writerow(cells)
        positions[at].append(position)
        lines[at].append(reader.line_num)
    return list(map(Part, listed, map(io.StringIO.getvalue, texts), positions, lines))


def steps(tasks: list[Any], text: str) -> Table:
    parts = split(tasks, text)
    table = problem_view(parts, None).blocks[-1]
    assert isinstance(table, Table)
    if table.rows:
        return replace(table, rows=list(table.rows))
    rows = [
        Row(
            [
                row.label,
                " → ".join(str(mark.label) for mark in row.marks) or "-",
                row.outcome.label,
            ],
            row.outcome.tone,
        )
        for row in grid(parts).rows
    ]
    return Table(BY_TASK, [TASK, ATTEMPTS, STATUS], rows)


def view(args: dict[str, Any], places: Sequence[Text] | None) -> View:
    parts = split(args["tasks"], args["text"])
    task_counts, attempt_counts = Counter[str](), Counter[str]()
    try:
        for part in parts:
            of_tasks, of_attempts = audit(part.tasks, part.text)
            task_counts.update(of_tasks)
            attempt_counts.update(of_attempts)
    except ValueError:
        return problem_view(parts, places)
    rates = [
        rate(Text("Tasks passed", "작업 통과율"), task_counts),
        rate(Text("Attempts passed", "시도 통과율"), attempt_counts),
    ]
    counts = {
        "tasks": {"total": rates[0].total, **task_counts},
        "attempts": {"total": rates[1].total, **attempt_counts},
    }
    return View([Rates(rates), TWO_RATES, grid(parts)], counts)


def rate(label: Text, counts: Counts) -> Rate:
    detail = ", ".join(f"{name} {count}" for name, count in counts.items())
    return Rate(label, counts["pass"], sum(counts.values()), Text.same(detail))


def grid(parts: list[Part]) -> Grid:
    starts = [0, *accumulate(len(part.tasks) for part in parts)]
    marks = {word: Mark(word, tone) for word, tone in TONES.items()}

    @lru_cache(2)
    def by_task(at: int) -> dict[str, Attempts]:
        return attempts_by_task(parts[at].tasks, read_rows(parts[at].text))

    def row(index: int) -> GridRow:
        at = bisect(starts, index) - 1
        task = parts[at].tasks[index - starts[at]]
        verdicts = [verdict for _, verdict, _ in by_task(at)[task]]
        attempts = Lazy(len(verdicts), lambda number: marks[verdicts[number]])
        return GridRow(visible(task), marks[status(verdicts)], attempts)

    return Grid(BY_TASK, (TASK, STATUS, ATTEMPTS), Lazy(starts[-1], row))


def located_problems(part: Part) -> Iterator[tuple[int, int | None, str, Any, Any]]:
    """Each with its line in the whole log, or 0, and which of its rows that is."""
    rows = read_rows(part.text)
    indexes = {row.line: index for index, row in enumerate(rows[1:])}
    for kind, line, task, detail in problems(part.tasks, rows):
        if line in indexes:
            index = indexes[line]
            yield (
                part.lines[index] if part.lines else line,
                part.positions[index],
                kind,
                task,
                detail,
            )
        else:
            yield line or 0, None, kind, task, detail


def problem_view(parts: list[Part], places: Sequence[Text] | None) -> View:
    found = [problem for part in parts for problem in located_problems(part)]
    found.sort(key=lambda problem: problem[0])

    def describe(index: int) -> tuple[Text, str, Text]:
        line, position, kind, task, detail = found[index]
        if places is not None and position is not None:
            place = places[position]
        elif line or kind == "header":
            place = Text(f"row {line or 1}", f"{line or 1}행")
        else:
            place = TASK_LIST
        facts = {
            "detail": visible(detail),
            "header": ",".join(HEADER),
            "few_or_many": "few" if kind == "width" and detail < len(HEADER) else "many",
            "verdicts": ", ".join(VERDICTS),
        }
        message = Text(MESSAGES[kind].en.format(**facts), MESSAGES[kind].ko.format(**facts))
        return place, "" if kind in ("header", "no-tasks") else visible(task) or '""', message

    def problem(index: int) -> Problem:
        place, task, message = describe(index)
        named = Text(f"task {task}", f"작업 {task}") if task else None
        return Problem(Text.join([place, named], ", "), message)

    count = len(found)
    title = Text(
        f"{count:,} problem{'' if count == 1 else 's'} found", f"문제가 {count:,}개 있습니다"
    )
    table = Table(
        Text("Problems", "문제"),
        [Text("Where", "위치"), TASK, Text("Problem", "내용")],
        Lazy(count, lambda index: Row(describe(index), "bad")),
    )
    return View([Note(title, NOT_COUNTED, "bad"), table], problems=Lazy(count, problem))
