"""Finds the header and the rows in a table as someone saved or pasted it."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import islice

from ..problems import InputError, Problem
from ..text import Text, name_key
from .diagnostics import Diagnostics
from .limits import MAX_COLUMNS, MAX_TITLE_ROWS, require_rows
from .place import Place, row_place

SEPARATORS = ",\t;|"
FileRow = tuple[int, int, list[str]]
"""Its number in a spreadsheet, its line in an editor, and its cells."""

_HEADER_LINES = re.compile(r"(?:.*\n?){1,4}")
"""A header may have line breaks inside its quoted names."""
_FILLED_LINE = re.compile(f'^[ "{SEPARATORS}]*[^ \n"{SEPARATORS}].*', re.MULTILINE)
_MARKDOWN_RULE = re.compile(r".*\n(?=.*\|)(?=.*-)[-|: ]+$", re.MULTILINE)
SEPARATOR_LINE = re.compile(r'\A"?sep=([^" \r\n])[^\r\n]*', re.IGNORECASE)
"""Excel's way to name a file's separator."""
_PIECE = 2**16
_BROKEN_QUOTES = Text(
    'A double quote is not closed, or has text right after it. Quote the whole cell, and write a quote inside it as "".',
    '큰따옴표가 닫히지 않았거나 닫은 뒤에 글자가 이어집니다. 칸 전체를 큰따옴표로 감싸고, 그 안의 큰따옴표는 ""로 적으세요.',
)


@dataclass(frozen=True)
class Header:
    start: int
    """Its first character in the text."""
    line: int
    separator: str
    cells: list[str]
    found: int
    """How many of the wanted names it has."""
    markdown: bool


def place_of_row(row: FileRow) -> Place:
    number, line, _ = row
    return row_place(number, line)


def cell_at(cells: list[str], position: int) -> str:
    return cells[position] if position < len(cells) else ""


def with_plain_line_ends(text: str) -> str:
    """The other functions here take text that has been through this one."""
    if "\0" in text:
        raise InputError.of(
            "This is not plain text: it has NUL characters. Save it as CSV in UTF-8.",
            "NUL 문자가 들어 있어 일반 텍스트가 아닙니다. UTF-8 CSV로 저장하세요.",
        )
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    require_rows(text.count("\n") + (not text.endswith("\n")))
    return text


def lines_of(text: str, start: int = 0) -> Iterator[str]:
    """A piece at a time, since a list of lines or one StringIO is many times the text's size."""
    while start < len(text):
        end = text.find("\n", start + _PIECE) + 1 or len(text)
        yield from io.StringIO(text[start:end], newline="")
        start = end


def csv_rows(
    text: str, separator: str, start: int = 0, *, strict: bool = False, markdown: bool = False
) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line, counted from 0, and its cells; None where its quotes are broken."""
    lines = lines_of(text, start)
    if markdown:  # there, a backslash escapes a pipe and is otherwise itself
        lines = (re.sub(r"\\(?!\|)", r"\\\\", line) for line in lines)
    # Otherwise spaces are kept, so that whoever drops them can say so.
    spaced = ' "' in text and re.search(f'(?:^|{re.escape(separator)}) +"', text, re.MULTILINE)
    reader = csv.reader(
        lines,
        delimiter=separator,
        skipinitialspace=bool(spaced),
        strict=strict,
        escapechar="\\" if markdown else None,
    )
    while True:
        line = reader.line_num
        try:
            for cells in reader:
                yield line, cells
                line = reader.line_num
            return
        except csv.Error:
            yield line, None


def find_header(text: str, names: Collection[str]) -> Header | None:
    """The first line that has all the names, or else the one that has most."""
    wanted = {name_key(name) for name in names}
    stated = SEPARATOR_LINE.match(text)
    separators = (stated[1] if stated else "") + SEPARATORS
    best = None
    for filled in islice(_FILLED_LINE.finditer(text), MAX_TITLE_ROWS + 1):
        start = filled.start()
        lines = next(_HEADER_LINES.finditer(text, start))[0]
        for separator in separators:
            if filled[0].count(separator) >= MAX_COLUMNS:
                continue
            cells = next(csv_rows(lines, separator))[1] or []
            found = len(wanted.intersection(map(name_key, cells)))
            if found > (best.found if best else 0):
                ruled = bool(cells[0].strip() == "" or _MARKDOWN_RULE.match(lines))
                line = text.count("\n", 0, start) + 1
                best = Header(start, line, separator, cells, found, separator == "|" and ruled)
        if best and best.found == len(wanted):
            break
    return best


def whole_header(text: str, names: Collection[str]) -> Header | None:
    header = find_header(text, names)
    return header if header and header.found == len(names) else None


def require_header(text: str, names: Collection[str]) -> Header:
    header = find_header(text, names)
    unsearched = any(islice(_FILLED_LINE.finditer(text), MAX_TITLE_ROWS + 1, None))
    # One name on its own may be a word of a title.
    if header and not (unsearched and header.found == 1 < len(names)):
        return header
    line = ",".join(names)
    limit = Text(
        f"It is looked for only below at most {MAX_TITLE_ROWS} rows of titles, which is the limit.",
        f"헤더 위에 둘 수 있는 제목 행의 한도는 {MAX_TITLE_ROWS}개이고, 그 아래는 찾지 않습니다.",
    )
    advice = Text(
        f"Put {line} above the rows, with commas, semicolons or tabs between cells. Or give JSON or Python.",
        f"맨 위에 {line} 줄을 넣고, 칸은 쉼표, 세미콜론, 탭으로 나누세요. JSON이나 파이썬으로 입력해도 됩니다.",
    )
    columns = Text(
        f"A table may have at most {MAX_COLUMNS:,} columns.",
        f"표의 열은 {MAX_COLUMNS:,}개까지입니다.",
    )
    top = next(lines_of(text), "")
    too_wide = max(map(top.count, SEPARATORS)) >= MAX_COLUMNS
    causes = [limit if unsearched else None, columns if too_wide else None]
    missing = Text("No header was found.", "헤더를 찾지 못했습니다.")
    raise InputError(Problem(row_place(1, 1), Text.join([missing, *causes, advice])))


def note_titles(text: str, header: Header, diagnostics: Diagnostics) -> None:
    if name_key(text[: header.start]) not in ("", "sep"):
        diagnostics.note(
            f"The header is on row {header.line}. What stands above it was not read.",
            f"{header.line}행을 헤더로 읽었습니다. 그 위의 내용은 읽지 않았습니다.",
        )


def rows_below(text: str, header: Header, diagnostics: Diagnostics) -> Iterator[FileRow]:
    """Those that are not empty, one at a time."""
    top_lines = 2 if _MARKDOWN_RULE.match(text, header.start) else 1
    body = csv_rows(text, header.separator, header.start, strict=True, markdown=header.markdown)
    for number, (offset, cells) in enumerate(body, header.line):
        if cells is None:
            diagnostics.refuse(row_place(number, header.line + offset), _BROKEN_QUOTES)
        elif offset >= top_lines and "".join(cells).strip():
            yield number, header.line + offset, cells
