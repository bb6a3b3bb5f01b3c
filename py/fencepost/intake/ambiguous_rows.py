"""Rows that could be read without complaint, yet probably do not mean what they say."""

from __future__ import annotations

import re
from collections.abc import Iterable

from ..text import Text
from .cells import tidy
from .columns import Column, Layout
from .diagnostics import Diagnostics
from .quoting import quoted, shortened
from .rows import FileRow, cell_at, place_of_row
from .shapes import Integer, Number

_MOST_COMMAS = 100
_THOUSANDS = re.compile(r" *[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)? *")


def is_too_wide(cells: list[str], layout: Layout) -> bool:
    """Empty cells past the header are harmless, unless a split number has pushed them there."""
    is_past_the_header = "".join(cells[layout.width :]).strip()
    return bool(is_past_the_header or _split_number(cells, layout, layout.named))


def _split_number(cells: list[str], layout: Layout, width: int) -> str | None:
    """An unquoted 1,200 that, put back together, leaves a valid row of `width` cells or more."""
    if layout.separator != ",":
        return None
    for _, at, shape in layout.columns:
        if not isinstance(shape, Integer | Number):
            continue
        for end in range(at + 2, at + 2 + min(len(cells) - width, _MOST_COMMAS)):
            number = ",".join(cells[at:end])
            if not _THOUSANDS.fullmatch(number):
                break
            mended = [*cells[:at], "".join(cells[at:end]), *cells[end:]]
            if not any(layout.misfits(mended)):
                return number.strip()
    return None


def check_shifts(
    rows: Iterable[FileRow], layout: Layout, narrowest: int, diagnostics: Diagnostics
) -> None:
    """Where some rows leave out their last cells, the width of a row no longer shows a shift."""
    for row in rows:
        _, _, cells = row
        if narrowest < len(cells) and (number := _split_number(cells, layout, narrowest)):
            parts, whole = shortened(number), shortened(number.replace(",", ""))
            question = Text(
                f"This row has more cells than others, so {parts} may be one number. If it is, write {whole}. If not, give every row {layout.named} cells.",
                f"다른 행보다 칸이 많아 {parts} 부분이 하나의 수일 수 있습니다. 그렇다면 {whole}처럼 적고, 아니라면 모든 행을 {layout.named}칸으로 맞추세요.",
            )
            diagnostics.refuse(place_of_row(row), question)


def check_spacing(rows: Iterable[FileRow], column: Column, diagnostics: Diagnostics) -> None:
    """Dropping outer spaces must not turn two IDs into one."""
    first_spelling: dict[str, tuple[str, FileRow]] = {}
    for row in rows:
        _, _, cells = row
        cell = cell_at(cells, column.at)
        earlier, earlier_row = first_spelling.setdefault(tidy(cell), (cell, row))
        if cell.strip() and _padding(cell) != _padding(earlier):
            other, where = quoted(earlier), place_of_row(earlier_row)
            question = Text(
                f"{quoted(cell)} differs from {other} on {where.en} only by outer spaces. Remove the spaces, or use JSON if they are meant to differ.",
                f"{quoted(cell)}: {where.ko}의 {other} 값과 앞뒤 공백만 다릅니다. 공백을 지우세요. 서로 다른 값이 맞다면 JSON으로 입력하세요.",
            )
            diagnostics.refuse(place_of_row(row).in_column(column.name), question)


def _padding(cell: str) -> tuple[int, int]:
    return len(cell) - len(cell.lstrip()), len(cell) - len(cell.rstrip())
