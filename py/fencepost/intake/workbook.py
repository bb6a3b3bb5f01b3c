"""The sheets of an .xlsx workbook as CSV text, each row where the spreadsheet shows it."""

from __future__ import annotations

import csv
import io
import re
import warnings
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.cell.read_only import EMPTY_CELL

from ..problems import InputError
from .limits import MAX_UNPACKED, require_rows, require_size


def read_sheets(data: bytes, place: str | None = None) -> dict[str, str]:
    """By name, leaving out those that are hidden or empty."""
    try:
        _require_small(data, place)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            sheets = {sheet.title: _as_csv(sheet, data, place) for sheet in _sheets(data, True)}
    except InputError:
        raise
    except Exception as error:  # a damaged file fails anywhere in zipfile, the XML or openpyxl
        raise InputError.of(
            "This is not an .xlsx workbook that can be read. Save it again as .xlsx, or as CSV UTF-8.",
            "읽을 수 있는 .xlsx 통합 문서가 아닙니다. .xlsx나 CSV UTF-8로 다시 저장하세요.",
            place=place,
        ) from error
    return {name: text for name, text in sheets.items() if text}


def _require_small(data: bytes, place: str | None) -> None:
    if sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
        raise InputError.of(
            f"The workbook is over the limit of {MAX_UNPACKED >> 20} MiB when unpacked. Save the sheet as CSV UTF-8.",
            f"통합 문서의 압축을 푼 크기가 한도({MAX_UNPACKED >> 20} MiB)를 넘습니다. 시트를 CSV UTF-8로 저장하세요.",
            place=place,
        )


def _sheets(data: bytes, calculated: bool) -> Iterator[Any]:
    book: Any = load_workbook(
        io.BytesIO(data), read_only=True, data_only=calculated, keep_links=False
    )
    for sheet in book.worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # some programs state too small a range, which would cut rows
            yield sheet


def _as_csv(sheet: Any, data: bytes, place: str | None) -> str:
    rows: list[list[str]] = []
    size = 0
    valueless = set()
    for number, cells in enumerate(sheet.rows, 1):
        require_rows(number)
        valueless |= {
            cell.coordinate
            for cell in cells
            if cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n"
        }
        row = list(map(_shown, cells))
        size += len(row) + sum(map(len, row))
        require_size(size, place)
        while row and not row[-1]:
            row.pop()
        rows.append(row)
    if valueless:
        _require_calculated(data, sheet.title, valueless, place)
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    require_size(width * len(rows), place)
    out = io.StringIO()
    csv.writer(out).writerows(row + [""] * (width - len(row)) for row in rows)
    return out.getvalue()


def _require_calculated(data: bytes, title: str, valueless: set[str], place: str | None) -> None:
    """A formula that a script wrote has no saved value, and must not pass for an empty cell."""
    sheet = next(sheet for sheet in _sheets(data, False) if sheet.title == title)
    for cell in (cell for cells in sheet.rows for cell in cells):
        if cell.data_type == "f" and cell.coordinate in valueless:
            raise InputError.of(
                f"The formula in {cell.coordinate} has no saved value. Open the workbook in a spreadsheet program and save it.",
                f"{cell.coordinate} 칸의 수식에 저장된 값이 없습니다. 스프레드시트 프로그램에서 열어 다시 저장하세요.",
                place=place,
            )


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        text = f"{value:.15g}"  # a spreadsheet keeps 15 digits; the rest would be invented
        zeros = re.fullmatch("0+", cell.number_format)
        return text.zfill(len(zeros[0])) if zeros and text.isdigit() else text
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)
