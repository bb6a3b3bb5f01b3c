"""How much the intake takes. docs/data.md states the same figures."""

from __future__ import annotations

from ..problems import InputError, Problem
from ..text import Text
from .place import line_place

MAX_SIZE = 64 * 2**20
"""Bytes of a file, or characters of pasted text."""
MAX_UNPACKED = 2 * MAX_SIZE
"""Bytes of a workbook, which is a zip of XML files."""
MAX_ROWS = 2**20
"""A full spreadsheet, since Excel may save every empty row of one."""
MAX_COLUMNS = 2**14
MAX_DEPTH = 64
MAX_CONTAINERS = 2 * MAX_ROWS
"""Lists and objects in one JSON text."""
MAX_PYTHON = 2**20
"""Characters. Python's parser needs hundreds of bytes for each."""
MAX_OPERATORS = 250
"""In one Python expression, each of which nests it deeper."""
MAX_DIGITS = 100_000
"""Python needs quadratic time to turn digits into an integer."""
MAX_EXPONENT = 1000
MAX_PROBLEMS = 50
MAX_TITLE_ROWS = 100

TOO_MANY_DIGITS = Text(
    f"This number is over the limit of {MAX_DIGITS:,} digits, or of {MAX_EXPONENT} for an exponent. Use a smaller one.",
    f"자릿수 한도({MAX_DIGITS:,}자리)나 지수 한도({MAX_EXPONENT})를 넘는 수입니다. 더 작은 수를 쓰세요.",
)
TOO_DEEP = Text(
    f"The data is nested deeper than the limit of {MAX_DEPTH} levels. Flatten it.",
    f"데이터가 중첩 한도({MAX_DEPTH}단계)보다 깊습니다. 구조를 단순하게 바꾸세요.",
)
TOO_MANY_CONTAINERS = Text(
    f"The data is over the limit of {MAX_CONTAINERS:,} lists and objects. Use a smaller part of it.",
    f"리스트와 객체의 수가 한도({MAX_CONTAINERS:,}개)를 넘습니다. 일부만 나누어 넣으세요.",
)


def require_size(size: int, place: str | None = None) -> None:
    if size > MAX_SIZE:
        raise InputError.of(
            f"The data is over the size limit of {MAX_SIZE >> 20} MiB. Use a smaller part of it.",
            f"데이터가 크기 한도({MAX_SIZE >> 20} MiB)를 넘습니다. 일부만 나누어 넣으세요.",
            place=place,
        )


def require_readable(text: str) -> None:
    require_size(len(text))
    zeroed = text.encode("ascii", "replace").translate(bytes.maketrans(b"123456789", b"0" * 9))
    start = zeroed.find(b"0" * (MAX_DIGITS + 1))
    if start >= 0:
        line = text.count("\n", 0, start) + 1
        raise InputError(Problem(line_place(line), TOO_MANY_DIGITS))


def require_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError.of(
            f"The data is over the limit of {MAX_ROWS:,} rows or items. Use a smaller part of it.",
            f"데이터가 행 수 한도({MAX_ROWS:,}행)를 넘습니다. 일부만 나누어 넣으세요.",
        )
