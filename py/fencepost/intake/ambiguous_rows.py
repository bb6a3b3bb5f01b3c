"""Rows that could be read without complaint, yet probably do not mean what they say."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ..text import Text, name_key
from .cells import cell_value, tidy
from .columns import Layout
from .diagnostics import Diagnostics, Unfit
from .quoting import quoted, shortened
from .rows import FileRow, place_of_row
from .shapes import Integer, Number, String

_MOST_COMMAS = 100
_THOUSANDS = re.compile(r" *[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)? *")
_TOTAL_WORDS = {"total", "totals", "grandtotal", "subtotal", "합계", "총계", "총합계", "소계"}
_LAST_ROW_WORDS = {*_TOTAL_WORDS, "sum", "총합", "합", "계"}
_TOTAL_ROW = Text(
    "This looks like a total row. Delete it, or change its label if it is data.",
    "합계 행으로 보입니다. 이 행을 지우세요. 실제 데이터라면 합계를 뜻하는 낱말을 바꾸세요.",
)


def split_number(cells: list[str], layout: Layout, width: int) -> str | None:
    """An unquoted 1,200 that, put back together, leaves a valid row of `width` cells or more."""
    if layout.separator != ",":
        return None
    for name, at in layout.positions.items():
        if not isinstance(layout.shapes[name], Integer | Number):
            continue
        for end in range(at + 2, at + 2 + min(len(cells) - width, _MOST_COMMAS)):
            number = ",".join(cells[at:end])
            if not _THOUSANDS.fullmatch(number):
                break
            if _fits([*cells[:at], "".join(cells[at:end]), *cells[end:]], layout):
                return number.strip()
    return None


def _fits(cells: list[str], layout: Layout) -> bool:
    try:
        for name, position in layout.positions.items():
            cell_value(_cell(cells, position), layout.shapes[name])
    except Unfit:
        return False
    return True


def _cell(cells: list[str], position: int) -> str:
    return cells[position] if position < len(cells) else ""


def check_shifts(
    rows: Iterable[FileRow], layout: Layout, narrowest: int, diagnostics: Diagnostics
) -> None:
    """Where some rows leave out their last cells, the width of a row no longer shows a shift."""
    for row in rows:
        cells = row[2]
        if narrowest < len(cells) and (number := split_number(cells, layout, narrowest)):
            parts, whole = shortened(number), shortened(number.replace(",", ""))
            question = Text(
                f"This row has more cells than others, so {parts} may be one number. If it is, write {whole}. If not, give every row {layout.named} cells.",
                f"다른 행보다 칸이 많아 {parts} 부분이 하나의 수일 수 있습니다. 그렇다면 {whole}처럼 적고, 아니라면 모든 행을 {layout.named}칸으로 맞추세요.",
            )
            diagnostics.refuse(place_of_row(row), question)


def check_subtotals(rows: Iterable[FileRow], layout: Layout, diagnostics: Diagnostics) -> None:
    unused = set(range(layout.width)) - set(layout.positions.values())
    for row in rows if unused else ():
        for at, cell in enumerate(row[2]):
            if at in unused and cell.strip().casefold() in _TOTAL_WORDS:
                diagnostics.refuse(place_of_row(row), _TOTAL_ROW)
                break


def is_total(
    last: FileRow, above: Mapping[str, Sequence[Any]], layout: Layout, diagnostics: Diagnostics
) -> bool:
    """Is the last row labelled as the total, and one? Any in doubt is refused."""
    count, place = len(next(iter(above.values()))), place_of_row(last)
    if not count:
        return False
    labels = {index for index, cell in enumerate(last[2]) if name_key(cell) in _LAST_ROW_WORDS}
    text_cells = {
        at for name, at in layout.positions.items() if isinstance(layout.shapes[name], String)
    }
    cannot_be_data = bool(labels - text_cells)
    adds_up = _adds_up(last[2], above, layout, labels)
    if cannot_be_data and adds_up:
        diagnostics.note(f"The total on {place.en} was left out.", f"{place.ko}의 합계는 뺐습니다.")
        return True
    if cannot_be_data or (labels and adds_up):
        diagnostics.refuse(place, _TOTAL_ROW)
    elif adds_up and count > 2:
        diagnostics.note(
            f"The numbers on {place.en} are the sums of those above. It was read as data; delete it if it is a total.",
            f"{place.ko}의 값은 그 위 행들의 합과 같습니다. 데이터로 읽었으니 합계 행이라면 지우세요.",
        )
    return False


def _adds_up(
    last: list[str], above: Mapping[str, Sequence[Any]], layout: Layout, labels: set[int]
) -> bool:
    some = False
    for name, at in layout.positions.items():
        shape = layout.shapes[name]
        if not isinstance(shape, Integer) or at in labels or not _cell(last, at).strip():
            continue
        try:
            total = cell_value(last[at], shape, layout.separator)
        except Unfit:
            return False
        if Unfit in map(type, above[name]) or total != sum(above[name]):
            return False
        some = some or total != 0
    return some


def check_spacing(rows: Iterable[FileRow], name: str, at: int, diagnostics: Diagnostics) -> None:
    """Dropping outer spaces must not turn two IDs into one."""
    first: dict[str, FileRow] = {}
    for row in rows:
        cell = _cell(row[2], at)
        earlier = first.setdefault(tidy(cell), (row[0], row[1], [cell]))
        if cell.strip() and _padding(cell) != _padding(earlier[2][0]):
            other, where = quoted(earlier[2][0]), place_of_row(earlier)
            question = Text(
                f"{quoted(cell)} differs from {other} on {where.en} only by outer spaces. Remove the spaces, or use JSON if they are meant to differ.",
                f"{quoted(cell)}: {where.ko}의 {other} 값과 앞뒤 공백만 다릅니다. 공백을 지우세요. 서로 다른 값이 맞다면 JSON으로 입력하세요.",
            )
            diagnostics.refuse(place_of_row(row).in_column(name), question)


def _padding(cell: str) -> tuple[int, int]:
    return len(cell) - len(cell.lstrip()), len(cell) - len(cell.rstrip())
