"""A list beside the table: items on lines or between commas, a column, JSON or Python."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import Any
from unicodedata import normalize

from ..problems import InputError, Problem, Unfit
from ..text import Text, name_key
from .cells import cell_value
from .diagnostics import Diagnostics
from .forms import load_document
from .json_text import Checker
from .place import line_place, row_place
from .quoting import CURLY_QUOTES, quoted
from .rows import (
    SEPARATOR_LINE,
    Header,
    csv_rows,
    find_header,
    note_titles,
    rows_below,
    whole_header,
    with_plain_line_ends,
)
from .shapes import ListOf

_MOST_TITLES = 3
_TRAITS = (" ", r":$", r"\d", r"^\D*$", "[a-z]", "[A-Z]", "[^ -~]", "..")
"""A space, a last colon, a digit, no digit, small letters, capitals, another script, and length."""
_QUOTED = r"'[^'\n]*'"
_LIST = r"""\[\s*(?:["'\]]|.*\]\s*\Z)"""
_TUPLE_OR_DICT = r"""[({]\s*["']"""
_BARE_STRINGS = rf"{_QUOTED}\s*(?:,|\Z)"
_JSON_OR_PYTHON = re.compile(rf"\s*(?:{_LIST}|{_TUPLE_OR_DICT}|{_BARE_STRINGS})", re.DOTALL)
_ONE_QUOTED_A_LINE = re.compile(rf"(?:\s*{_QUOTED}[ \t]*(?:\n|\Z)){{2,}}\s*\Z")
_SEVERAL_ON_A_LINE = Text(
    "It is not clear which cells are the items. Write one on each line, in double quotes if it holds a comma, or give every column a header.",
    "어느 칸이 항목인지 알 수 없습니다. 한 줄에 하나씩 적거나(쉼표가 든 항목은 큰따옴표로 감쌉니다) 열마다 헤더를 붙이세요.",
)


def read_list(
    text: str, name: str, shape: ListOf, table: str, columns: Collection[str], found: Diagnostics
) -> Any:
    """`table` is the text beside which the list stands, and `columns` are that table's."""
    text = with_plain_line_ends(text)
    if _ONE_QUOTED_A_LINE.match(text):
        text = "[" + text.replace("'\n", "',\n") + "]"
    is_assigned = re.match(rf"\s*(?:>>> )?{name}\s*=", text)
    if is_assigned or _JSON_OR_PYTHON.match(text):
        return _from_document(text, name, shape, found)
    if len(columns) > 1 and whole_header(text, columns):
        raise Unfit(
            "This is the table itself, and the list is never taken from it. Give the list that was drawn up beforehand.",
            "목록이 아니라 표 자체입니다. 목록은 표에서 뽑지 않습니다. 미리 정해 둔 목록을 넣으세요.",
        )
    headed = list_header(text, shape)
    items = []
    for line, cell in _column(text, *headed, found) if headed else _loose(text, found):
        try:
            items.append((line, cell_value(cell, shape.item)))
        except Unfit as unfit:
            found.refuse(line_place(line), unfit.message)
    if not headed and items and isinstance(items[0][1], str):
        _check_top(items, shape, normalize("NFC", table), found)
    return [item for _, item in items]


def list_header(text: str, shape: ListOf) -> tuple[Header, int] | None:
    """The header, and the list's column in it. The usual name wins, wherever it stands."""
    if "\n" not in SEPARATOR_LINE.sub("", text).strip():
        return None
    last_line, found = text.rstrip().count("\n") + 1, []
    for name in shape.headers:
        if header := find_header(text, [name]):
            column = list(map(name_key, header.cells)).index(name_key(name))
            if name == shape.headers[0]:
                return header, column
            if header.line < last_line:
                found.append((header, column))
    # Where there are two, as "Tasks" above "ID", the upper one is a title.
    return max(found, key=lambda each: each[0].line, default=None)


def _from_document(text: str, name: str, shape: ListOf, found: Diagnostics) -> Any:
    document = load_document(text)
    if isinstance(document.value, str):
        return [cell_value(document.value, shape.item)]
    if not (isinstance(document.value, dict) and list(document.value) == [name]):
        document = document.under(name)
    return Checker(found, document.place).check(document.value[name], shape, (name,))


def _column(text: str, header: Header, at: int, found: Diagnostics) -> Iterator[tuple[int, str]]:
    note_titles(text, header, found)
    heading = quoted(header.cells[at].strip())
    found.note(f"{heading} was read as the header.", f"{heading} 칸은 헤더로 읽었습니다.")
    for number, line, cells in rows_below(text, header, found):
        if "".join(cells[len(header.cells) :]).strip():
            raise InputError(Problem(row_place(number, line), _SEVERAL_ON_A_LINE))
        if at < len(cells) and cells[at].strip():
            yield line, cells[at]


def _loose(text: str, found: Diagnostics) -> Iterator[tuple[int, str]]:
    """Items on lines of their own, or with separators between them."""
    text = SEPARATOR_LINE.sub("", text)
    unquoted = re.sub(r'"[^"]*"', "", text)
    separator = next((mark for mark in "\t,;" if mark in unquoted), ",")
    widths, rows = set(), 0
    for line, cells in csv_rows(text, separator, strict=True):
        if cells is None:
            raise Unfit(
                "A double quote is not closed, or has text right after it. Quote the whole item.",
                "큰따옴표가 닫히지 않았거나 닫은 뒤에 글자가 이어집니다. 항목 전체를 큰따옴표로 감싸세요.",
            )
        if filled := [cell for cell in cells if cell.strip()]:
            widths.add(len(filled))
            rows += 1
            yield from ((line + 1, cell) for cell in filled)
    # The same number on every line may as well be a table of IDs and their descriptions.
    if rows > 1 and len(widths) == 1 and widths != {1}:
        found.refuse(None, _SEVERAL_ON_A_LINE)


def _check_top(items: list[tuple[int, Any]], shape: ListOf, table: str, found: Diagnostics) -> None:
    """A first item that the table never names may be a title, or wrongly quoted."""
    lines, words = zip(*items, strict=True)
    if _is_named(words[0], table):
        return
    if re.fullmatch("[“‘].*[”’]", words[0]):
        raise Unfit(CURLY_QUOTES.en, CURLY_QUOTES.ko)
    is_a_column = len(set(lines[:2])) == 2
    if not (shape.headers and is_a_column):
        return
    first, usual = quoted(words[0]), shape.headers[0]
    has_letters = any(map(str.isalpha, words[0]))
    if has_letters and (_is_set_apart(lines) or _is_unlike_the_rest(words, shape, table)):
        question = Text(
            f"{first} may be a heading or an item. If it is a heading, change it to {usual}. If it is an item, write {usual} on a line above the list.",
            f"{first}: 헤더인지 항목인지 알 수 없습니다. 헤더라면 {usual} 이름으로 바꾸고, 항목이라면 목록 맨 위에 {usual} 줄을 넣으세요.",
        )
        found.refuse(line_place(lines[0]), question)
    else:
        found.note(
            f"The first line, {first}, was read as an item, though the table never names it. If it is a heading, change it to {usual}.",
            f"첫 줄({first})은 표에 나오지 않지만 항목으로 읽었습니다. 헤더라면 {usual} 이름으로 바꾸세요.",
        )


def _is_named(item: str, table: str) -> bool:
    """As a word of its own: `plan.md` does not name `plan`."""
    word = re.escape(item)  # it starts the pattern, which makes the search quick
    return bool(re.search(rf"{word}(?![\w./-])(?<![\w./-]{word})", table))


def _is_set_apart(lines: Sequence[int]) -> bool:
    """Is there an empty line under the first item, and under no other?"""
    first, *others = (below - line > 1 for line, below in pairwise(lines))
    return first and bool(others) and not any(others)


def _is_unlike_the_rest(words: Sequence[str], shape: ListOf, table: str) -> bool:
    """Has the first a trait that no other has? "Plan" has above "A"; "Task 1" above "Task 2" not."""
    top = enumerate(words[: _MOST_TITLES + 1])
    start = next((at for at, word in top if _is_named(word, table)), 1)  # past any second title
    first, rest = words[0], words[start:]
    headings = (f"(?i)(?<![a-z]){re.escape(name)}(?![a-z])" for name in shape.headers)
    traits = (re.compile(trait) for trait in (*_TRAITS, *headings) if re.search(trait, first))
    return any(not any(map(trait.search, rest)) for trait in traits)
