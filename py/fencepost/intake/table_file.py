"""The bytes of a file that someone saved: text in any usual encoding, or an .xlsx workbook."""

from __future__ import annotations

import csv
import io
from collections.abc import Callable, Iterator
from itertools import islice

from ..decoding import decode
from ..problems import InputError
from .limits import MAX_SIZE, MAX_TITLE_ROWS, require_rows, require_size
from .quoting import listed
from .rows import SEPARATOR_LINE

_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def file_text(
    data: bytes, *, place: str | None = None, suits: Callable[[str], bool] | None = None
) -> str:
    """A workbook gives one sheet as CSV: its only one, or the only one whose text `suits`."""
    require_size(len(data), place)
    if data.startswith(_OLD_OR_LOCKED):
        raise InputError.of(
            "This is an old .xls workbook, or one with a password. Save it as .xlsx with no password, or as CSV UTF-8.",
            "옛 .xls 형식이거나 암호가 걸린 통합 문서입니다. 암호 없는 .xlsx나 CSV UTF-8로 저장하세요.",
            place=place,
        )
    if not is_workbook(data):
        return decode(data, place=place)
    return _sheet_text(data, place, suits)


def _sheet_text(data: bytes, place: str | None, suits: Callable[[str], bool] | None) -> str:
    from .workbook import read_sheets  # the page fetches its library on demand

    sheets = read_sheets(data, place)
    names = [name for name, sheet in sheets.items() if suits and suits(sheet.text)] or list(sheets)
    if len(names) > 1:
        raise InputError.of(
            f"It is not clear which sheet to read: {listed(names)}. Hide the others, or save that sheet as CSV UTF-8.",
            f"어느 시트를 읽어야 할지 알 수 없습니다: {listed(names)}. 나머지 시트를 숨기거나, 그 시트만 CSV UTF-8로 저장하세요.",
            place=place,
        )
    if not names:
        return ""
    if cell := sheets[names[0]].uncalculated:
        raise InputError.of(
            f"The formula in {cell} was never calculated. Open the workbook in Excel and save it again, or write the value in place of the formula.",
            f"{cell} 칸의 수식이 계산된 적이 없습니다. 엑셀에서 열어 다시 저장하거나, 수식 대신 값을 적으세요.",
            place=place,
        )
    return sheets[names[0]].text


def file_rows(
    data: bytes, *, place: str | None = None, suits: Callable[[str], bool] | None = None
) -> list[list[str]]:
    """Every row's cells as written, with titles and empty rows, whatever the columns are."""
    text = file_text(data, place=place, suits=suits)
    stated = SEPARATOR_LINE.match(text)
    separators = "," if is_workbook(data) else stated[1] if stated else ",;\t"
    text = text[stated.end() :].removeprefix("\r").removeprefix("\n") if stated else text
    require_rows(text.count("\n"))

    def rows(separator: str) -> Iterator[list[str]]:
        return csv.reader(io.StringIO(text, newline=""), delimiter=separator)

    def cells_at_top(separator: str) -> int:
        return sum(map(len, islice(rows(separator), MAX_TITLE_ROWS)))

    csv.field_size_limit(MAX_SIZE)
    try:
        return list(rows(max(separators, key=cells_at_top)))
    except csv.Error as error:
        raise InputError.of(
            f"This cannot be read as CSV ({error}). Save it as CSV UTF-8.",
            f"CSV로 읽을 수 없습니다({error}). CSV UTF-8로 저장하세요.",
            place=place,
        ) from None
