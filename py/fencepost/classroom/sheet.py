"""Spreadsheets as CSV, in and out."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from decimal import ROUND_HALF_UP, Decimal
from itertools import islice
from pathlib import Path

from ..decoding import decode
from ..model.report import MAX_SCORE
from ..problems import InputError
from ..terminal import printable
from ..text import name_key
from .tree import MEGABYTE

MAX_SHEET = 32 * MEGABYTE
MAX_TITLE_ROWS = 20
Rows = Sequence[Sequence[str]]
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|\t")


def read_rows(path: Path) -> list[list[str]]:
    with path.open("rb") as file:
        data = file.read(MAX_SHEET + 1)
    if len(data) > MAX_SHEET or data.startswith(b"PK\x03\x04"):
        raise InputError.of(
            f"Give a CSV file of at most {MAX_SHEET // MEGABYTE} MB. In Excel, save as CSV UTF-8.",
            f"{MAX_SHEET // MEGABYTE} MB 이하의 CSV 파일을 지정하세요. Excel에서는 CSV UTF-8로 저장하면 됩니다.",
            place=str(path),
        )
    text = re.sub(r"\A\"?sep=.\"?\s*\n", "", decode(data, place=str(path)))

    def parsed(delimiter: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)

    csv.field_size_limit(MAX_SHEET)  # a worksheet holds each learner's online text
    try:
        delimiter = max(
            ",;\t", key=lambda mark: sum(map(len, islice(parsed(mark), MAX_TITLE_ROWS)))
        )
        return list(parsed(delimiter))
    except csv.Error as error:
        raise InputError.of(
            f"This cannot be read as CSV ({error}). Save it as CSV UTF-8.",
            f"CSV로 읽을 수 없습니다({error}). CSV UTF-8로 저장하세요.",
            place=str(path),
        ) from None


def write_rows(rows: Iterable[Sequence[object]]) -> Iterator[str]:
    """With the byte-order mark that Excel needs to read UTF-8."""
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    yield "\ufeff" + buffer.getvalue()


def inert(text: str) -> str:
    """Text that no spreadsheet runs as a formula."""
    return "'" * bool(_FORMULA.match(text)) + printable(text)


def cell(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def column_of(header: Sequence[str], *headings: str) -> int | None:
    known = [name_key(heading) for heading in header]
    return next((known.index(name) for name in map(name_key, headings) if name in known), None)


def number(text: str) -> Decimal | None:
    """With a decimal point or comma, as an LMS writes a grade."""
    return Decimal(text.replace(",", ".")) if re.fullmatch(r"\d{1,6}([.,]\d+)?", text) else None


def scaled(score: int, maximum: str) -> str:
    """The score out of `maximum`, with the same decimal mark."""
    points = Decimal(maximum.replace(",", ".")) * score / MAX_SCORE
    text = f"{points.quantize(Decimal('0.01'), ROUND_HALF_UP)}"
    return text.replace(".", ",") if "," in maximum else text
