"""Rows that could be read without complaint, yet probably do not mean what they say."""

from __future__ import annotations

import re

from ..text import Text, name_key
from .cells import cell_value, tidy
from .columns import Layout
from .diagnostics import Diagnostics, Unfit
from .quoting import quoted
from .rows import Sheet
from .shapes import Integer, Number, String

_MOST_COMMAS = 100
_TOTAL_WORDS = {"total", "totals", "grandtotal", "subtotal", "합계", "총계", "총합계", "소계"}
_LAST_ROW_WORDS = {*_TOTAL_WORDS, "sum", "총합", "합", "계"}
_TOTAL_ROW = Text(
    "This looks like a total row. Delete it, or change its label if it is data.",
    "합계 행으로 보입니다. 이 행을 지우세요. 실제 데이터라면 합계를 뜻하는 낱말을 바꾸세요.",
)


def is_shifted(row: list[str], layout: Layout) -> bool:
    """Would this over-long row also make sense with an unquoted 1,200 put back together?"""
    if layout.separator != ",":
        return False
    for name, at in layout.positions.items():
        if not isinstance(layout.shapes[name], Integer | Number):
            continue
        for end in range(at + 2, at + 2 + min(len(row) - layout.named, _MOST_COMMAS)):
            if not re.fullmatch(
                r" *[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)? *", ",".join(row[at:end])
            ):
                break
            if _fits([*row[:at], "".join(row[at:end]), *row[end:]], layout):
                return True
    return False


def _fits(row: list[str], layout: Layout) -> bool:
    try:
        for name, position in layout.positions.items():
            cell_value(row[position], layout.shapes[name])
    except Unfit:
        return False
    return True


def drop_total_row(sheet: Sheet, layout: Layout, diagnostics: Diagnostics) -> None:
    """Leave out a last row that is labelled as the total and is one. Refuse any in doubt."""
    if len(sheet.rows) < 2:
        return
    unused = set(range(layout.width)) - set(layout.positions.values())
    for index, row in enumerate(sheet.rows[:-1] if unused else ()):
        if any(
            row[at].strip().casefold() in _TOTAL_WORDS for at in range(len(row)) if at in unused
        ):
            diagnostics.refuse(sheet.place(index), _TOTAL_ROW)
    last, place = sheet.rows[-1], sheet.place(-1)
    labels = {index for index, cell in enumerate(last) if name_key(cell) in _LAST_ROW_WORDS}
    text_cells = {
        at for name, at in layout.positions.items() if isinstance(layout.shapes[name], String)
    }
    cannot_be_data = bool(labels - text_cells)
    adds_up = _adds_up(sheet, layout, labels)
    if cannot_be_data and adds_up:
        for column in (sheet.rows, sheet.numbers, sheet.lines):
            column.pop()
        diagnostics.note(f"The total on {place.en} was left out.", f"{place.ko}의 합계는 뺐습니다.")
    elif cannot_be_data or (labels and adds_up):
        diagnostics.refuse(place, _TOTAL_ROW)
    elif adds_up and len(sheet.rows) > 3:
        diagnostics.note(
            f"The numbers on {place.en} are the sums of those above. It was read as data; delete it if it is a total.",
            f"{place.ko}의 값은 그 위 행들의 합과 같습니다. 데이터로 읽었으니 합계 행이라면 지우세요.",
        )


def _adds_up(sheet: Sheet, layout: Layout, labels: set[int]) -> bool:
    *above, last = sheet.rows
    some = False
    for name, at in layout.positions.items():
        shape = layout.shapes[name]
        if not isinstance(shape, Integer) or at in labels or not "".join(last[at : at + 1]).strip():
            continue
        try:
            left = cell_value(last[at], shape, layout.separator)
            some = some or left != 0
            for row in above:
                left -= cell_value(row[at], shape, layout.separator)
                if left < 0 and shape.minimum is not None and shape.minimum >= 0:
                    return False
        except (Unfit, IndexError):
            return False
        if left:
            return False
    return some


def check_spacing(sheet: Sheet, layout: Layout, diagnostics: Diagnostics) -> None:
    """Dropping outer spaces must not turn two IDs into one."""
    for name, at in layout.positions.items():
        if not isinstance(layout.shapes[name], String):
            continue
        cells = [row[at] for row in sheet.rows]
        if all(cell == cell.strip() for cell in set(cells)):
            continue
        first: dict[str, int] = {}
        for index, cell in enumerate(cells):
            earlier = first.setdefault(tidy(cell), index)
            if cell.strip() and _padding(cell) != _padding(cells[earlier]):
                other, where = quoted(cells[earlier]), sheet.place(earlier)
                doubt = Text(
                    f"{quoted(cell)} differs from {other} on {where.en} only by outer spaces. Remove the spaces, or use JSON if they are meant to differ.",
                    f"{quoted(cell)}: {where.ko}의 {other} 값과 앞뒤 공백만 다릅니다. 공백을 지우세요. 서로 다른 값이 맞다면 JSON으로 입력하세요.",
                )
                diagnostics.refuse(sheet.place(index, name), doubt)


def _padding(cell: str) -> tuple[int, int]:
    return len(cell) - len(cell.lstrip()), len(cell) - len(cell.rstrip())
