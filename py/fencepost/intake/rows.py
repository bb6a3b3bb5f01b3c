"""Finds the header and the rows in a table as someone saved or pasted it."""

from __future__ import annotations

import csv
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ..problems import InputError, Problem
from ..text import Text, name_key
from .diagnostics import Diagnostics
from .limits import MAX_COLUMNS, MAX_TITLE_ROWS, require_rows

SEPARATORS = ",\t;|"
_HEADER_LINES = 4
"""A header may have line breaks inside its quoted names."""
_MARKDOWN_RULE = re.compile(r"(?=.*\|)(?=.*-)[-|: ]+\n")
_BROKEN_QUOTES = Text(
    'A double quote is not closed, or has text right after it. Quote the whole cell, and write a quote inside it as "".',
    '큰따옴표가 닫히지 않았거나 닫은 뒤에 글자가 이어집니다. 칸 전체를 큰따옴표로 감싸고, 그 안의 큰따옴표는 ""로 적으세요.',
)


@dataclass(frozen=True)
class Header:
    line: int
    """Counted from 0."""
    separator: str
    cells: list[str]
    found: int
    """How many of the wanted names it has."""


@dataclass(frozen=True)
class Sheet:
    rows: list[list[str]]
    """Those below the header that are not empty."""
    numbers: list[int]
    """Each one's row in a spreadsheet."""
    lines: list[int]
    """Each one's line in an editor, which differs after a quoted line break."""

    def place(self, index: int, column: str | None = None) -> Text:
        place = row_place(self.numbers[index], self.lines[index])
        return Text.join([place, Text.same(column) if column else None], ", ")


def row_place(number: int, line: int) -> Text:
    if number == line:
        return Text(f"row {number}", f"{number}행")
    return Text(f"row {number} (line {line})", f"{number}행({line}번째 줄)")


def split_lines(text: str) -> list[str]:
    if "\0" in text:
        raise InputError.of(
            "This is not plain text: it has NUL characters. Save it as CSV in UTF-8.",
            "NUL 문자가 들어 있어 일반 텍스트가 아닙니다. UTF-8 CSV로 저장하세요.",
        )
    # Not splitlines(), which also breaks at characters that a cell may hold.
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n")
    require_rows(text.count("\n") + 1)
    return [f"{line}\n" for line in text.split("\n")]


def records(
    lines: Sequence[str], separator: str, *, strict: bool = False
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line, counted from 0, and its cells; None where its quotes are broken."""
    # Otherwise spaces are kept, so that whoever drops them can say so.
    text = "".join(lines)
    spaced = ' "' in text and re.search(f'(?:^|{re.escape(separator)}) +"', text, re.MULTILINE)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=bool(spaced), strict=strict)
    while (start := reader.line_num) < len(lines):
        try:
            yield start, next(reader)
        except csv.Error:
            yield start, None


def find_header(lines: Sequence[str], names: Collection[str]) -> Header | None:
    """The first line that has all the names, or else the one that has most."""
    wanted = {name_key(name) for name in names}
    stated = re.match(r'"?sep=(.)', lines[0], re.IGNORECASE)
    separators = (stated[1] if stated and stated[1] not in '" ' else "") + SEPARATORS
    filled = (index for index, line in enumerate(lines) if line.strip(f' \n"{SEPARATORS}'))
    best = None
    for index in islice(filled, MAX_TITLE_ROWS + 1):
        for separator in separators:
            _, cells = next(records(lines[index : index + _HEADER_LINES], separator))
            if not cells or len(cells) > MAX_COLUMNS:
                continue
            found = len(wanted.intersection(map(name_key, cells)))
            if found > (best.found if best else 0):
                best = Header(index, separator, cells, found)
        if best and best.found == len(wanted):
            break
    return best


def read_sheet(lines: Sequence[str], header: Header, diagnostics: Diagnostics) -> Sheet:
    above = [line for line in lines[: header.line] if name_key(line) not in ("", "sep")]
    if above:
        diagnostics.note(
            f"The header is on row {header.line + 1}. What stands above it was not read.",
            f"{header.line + 1}행을 헤더로 읽었습니다. 그 위의 내용은 읽지 않았습니다.",
        )
    sheet = Sheet([], [], [])
    first = header.line + 1
    body = records(lines[header.line :], header.separator, strict=True)
    for number, (offset, cells) in enumerate(body, first):
        if cells is None:
            diagnostics.refuse(row_place(number, first + offset), _BROKEN_QUOTES)
        elif offset == 1 and _MARKDOWN_RULE.fullmatch(lines[header.line + 1]):
            continue
        elif offset and "".join(cells).strip():
            sheet.rows.append(cells)
            sheet.numbers.append(number)
            sheet.lines.append(first + offset)
    return sheet


def no_header(names: Collection[str]) -> InputError:
    header = ",".join(names)
    message = Text(
        f"No header was found. Put {header} above the rows, with commas, semicolons or tabs between cells. Or give JSON.",
        f"헤더를 찾지 못했습니다. 맨 위에 {header} 줄을 넣고, 칸은 쉼표, 세미콜론, 탭으로 나누세요. JSON으로 입력해도 됩니다.",
    )
    return InputError(Problem(row_place(1, 1), message))
