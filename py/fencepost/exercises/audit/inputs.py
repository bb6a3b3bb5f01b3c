import re

from fencepost.intake.shapes import Anything, Choice, CsvText, Integer, ListOf, String
from fencepost.text import Text

from .reference import HEADER, VERDICTS, integer, read_rows

TASK_HEADERS = [
    *(HEADER[0], "task_ids", "task", "tasks", "task name", "task list", "id"),
    *("작업", "작업 ID", "작업명", "작업 이름", "작업 목록"),
]

# Loose on purpose: whether a task or a row is acceptable is for the reference to say.
PARAMETERS = {
    "tasks": ListOf(Anything(), headers=TASK_HEADERS, label=Text("Task list", "작업 목록")),
    "text": CsvText(
        dict(zip(HEADER, [String(), Integer(), Choice(VERDICTS), String()], strict=True))
    ),
}

MAX_GRADED_ROWS = 200
_CELL = r'(?:"(?:[^"]|"")*"|[^",\r\n]*)'
_RFC_4180 = re.compile(rf"{_CELL}(?:(?:,|\r?\n){_CELL})*")
# `str.splitlines` ends a line at these, and the `csv` module does not.
_RARE_SEPARATOR = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")


def ungradable(tasks: object, text: str) -> Text | None:
    """The contract leaves these open, so a correct solution may go either way on them."""
    if text.startswith(("\ufeff", "\r", "\n")) or not _RFC_4180.fullmatch(text):
        return Text(
            "Broken quoting, a byte-order mark and an empty line before the header are never graded. Remove it.",
            "깨진 따옴표, BOM, 헤더 앞의 빈 줄은 채점하지 않습니다. 그 부분을 없애세요.",
        )
    rows = read_rows(text)[1:]
    if len(rows) > MAX_GRADED_ROWS:
        return Text(
            f"A case may hold at most {MAX_GRADED_ROWS} rows, as the lesson promises. Shorten it.",
            f"수업에서 약속한 대로 케이스의 행은 {MAX_GRADED_ROWS}개까지입니다. 줄이세요.",
        )
    if _RARE_SEPARATOR.search(text) or any(
        "\n" in cell or "\r" in cell for row in rows for cell in row.cells[:3]
    ):
        return Text(
            "A line break outside the evidence, and rare line separators such as a form feed, are never graded. Remove it.",
            "근거가 아닌 칸의 줄바꿈과 폼 피드 같은 드문 줄 구분 문자는 채점하지 않습니다. 그 부분을 없애세요.",
        )
    for cell in (cell for row in rows for cell in row.cells[1:2]):
        if (number := integer(cell)) is not None and str(number) != cell:
            return Text(
                f"An attempt number spelt {cell!r} is never graded. Write {number}.",
                f"{cell!r}처럼 적은 시도 번호는 채점하지 않습니다. 이렇게 적으세요: {number}",
            )
    return None
