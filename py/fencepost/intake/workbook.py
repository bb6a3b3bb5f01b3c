"""The sheets of an .xlsx workbook as CSV text, each row where the spreadsheet shows it."""

from __future__ import annotations

import io
import re
import warnings
from dataclasses import dataclass
from datetime import datetime, time
from typing import Any
from xml.etree.ElementTree import fromstring, iterparse
from zipfile import ZipFile

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils.datetime import from_excel
from openpyxl.worksheet.cell_range import CellRange

from ..problems import InputError
from .csv_text import write_csv
from .limits import MAX_UNPACKED, require_rows, require_size

_EAST_ASIAN_DATES = {*range(27, 37), *range(50, 59)}
"""Built-in number formats, such as `2026년 3월 1일`, that openpyxl takes for plain numbers."""
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-Fa-f])_")


@dataclass(frozen=True)
class Sheet:
    text: str
    uncalculated: str | None
    """The first cell whose formula no spreadsheet program has worked out."""


def read_sheets(data: bytes, place: str | None = None) -> dict[str, Sheet]:
    """By name, leaving out those that are hidden or empty."""
    try:
        _require_small(data, place)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            sheets = _visible_sheets(data, place)
    except InputError:
        raise
    except Exception as error:  # a damaged file fails anywhere in zipfile, the XML or openpyxl
        raise InputError.of(
            "This is not an .xlsx workbook that can be read. Save it again as .xlsx, or as CSV UTF-8.",
            "읽을 수 있는 .xlsx 통합 문서가 아닙니다. .xlsx나 CSV UTF-8로 다시 저장하세요.",
            place=place,
        ) from error
    return {name: sheet for name, sheet in sheets.items() if sheet.text or sheet.uncalculated}


def _require_small(data: bytes, place: str | None) -> None:
    if sum(entry.file_size for entry in ZipFile(io.BytesIO(data)).infolist()) > MAX_UNPACKED:
        raise InputError.of(
            f"The workbook is over the limit of {MAX_UNPACKED >> 20} MiB when unpacked. Save the sheet as CSV UTF-8.",
            f"통합 문서의 압축을 푼 크기가 한도({MAX_UNPACKED >> 20} MiB)를 넘습니다. 시트를 CSV UTF-8로 저장하세요.",
            place=place,
        )


def _visible_sheets(data: bytes, place: str | None) -> dict[str, Sheet]:
    reader: Any = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    # From the XML, because openpyxl says yes when the file says nothing.
    settings = fromstring(reader.archive.read(reader.parser.workbook_part_name))
    is_from_a_script = any(tag.get("fullCalcOnLoad") in ("1", "true") for tag in settings)
    sheets = {}
    for sheet in reader.wb.worksheets:
        if sheet.sheet_state == "visible":
            rows = _rows(sheet, place)
            merged, uncalculated = _merges_and_formulas(sheet, is_from_a_script)
            _fill_down(rows, merged, place)
            sheets[sheet.title] = Sheet(write_csv(rows, line_end="\r\n"), uncalculated)
    return sheets


def _rows(sheet: Any, place: str | None) -> list[list[str]]:
    """All of one width, and with no empty ones at the end."""
    sheet.reset_dimensions()  # some programs state too small a range, which would cut rows
    rows: list[list[str]] = []
    size = 0
    for number, cells in enumerate(sheet.rows, 1):
        require_rows(number)
        row = list(map(_shown, cells))
        size += len(row) + sum(map(len, row))
        require_size(size, place)
        while row and not row[-1]:
            row.pop()
        rows.append(row)
    while rows and not rows[-1]:
        rows.pop()
    width = max(map(len, rows), default=0)
    require_size(width * len(rows), place)
    return [row + [""] * (width - len(row)) for row in rows]


def _merges_and_formulas(sheet: Any, is_from_a_script: bool) -> tuple[list[CellRange], str | None]:
    """What openpyxl leaves out when it reads a row at a time."""
    merged, uncalculated = [], None
    xml = sheet._get_source().read()
    if not re.search(rb"[<:](?:f[ />]|mergeCell )", xml):
        return [], None
    for _, element in iterparse(io.BytesIO(xml)):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            merged.append(CellRange(element.attrib["ref"]))
        elif tag == "c" and not uncalculated and element.find("{*}f") is not None:
            # A script saves nothing, or 0, and asks whoever opens the file to calculate it.
            value = element.findtext("{*}v") or ""
            is_missing = not value and element.get("t") != "str"
            if is_missing or (is_from_a_script and value in ("", "0")):
                uncalculated = element.get("r", "?")
        elif tag == "row":
            element.clear()
    return merged, uncalculated


def _fill_down(rows: list[list[str]], merged: list[CellRange], place: str | None) -> None:
    """A merged cell counts in each of its rows, but a row with nothing of its own stays empty."""
    size = 0
    for area in merged:
        column, covered = area.min_col - 1, rows[area.min_row - 1 : area.max_row]
        value = covered[0][column] if covered and column < len(covered[0]) else ""
        size += (1 + len(value)) * len(covered)
        require_size(size, place)
        for row in covered[1:]:
            if value and any(row):
                row[column] = value


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda code: chr(int(code[1], 16)), value)
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        if cell.style_array.numFmtId not in _EAST_ASIAN_DATES:
            return _number(value, cell.number_format)
        value = from_excel(value, cell.parent.parent.epoch)
    if isinstance(value, datetime) and value.time() == time():
        return str(value.date())
    return str(value)


def _number(value: float, number_format: str) -> str:
    """With the leading zeros and dashes of a format for IDs, such as `000` or `000-0000`."""
    text = f"{value:.15g}"  # a spreadsheet keeps 15 digits; the rest would be invented
    pattern = number_format.replace("\\", "")
    if not (text.isdigit() and re.fullmatch("0+(-0+)*", pattern)):
        return text
    digits = list(text.zfill(pattern.count("0")))
    from_the_right = [digits.pop() if mark == "0" else mark for mark in reversed(pattern)]
    return "".join([*digits, *reversed(from_the_right)])
