"""A row of totals, which would count the rows above it twice."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from ..problems import Unfit
from ..text import Text, name_key
from .cells import cell_value
from .columns import Layout
from .diagnostics import Diagnostics
from .rows import FileRow, cell_at, place_of_row
from .shapes import Integer, Number, String

_TOTAL_WORDS = {"total", "totals", "grandtotal", "subtotal", "합계", "총계", "총합계", "소계"}
_LAST_ROW_WORDS = {*_TOTAL_WORDS, "sum", "총합", "합", "계"}
_DECIMALS = 6
_TOTAL_ROW = Text(
    "This looks like a total row. Delete it, or change its label if it is data.",
    "합계 행으로 보입니다. 이 행을 지우세요. 실제 데이터라면 합계를 뜻하는 낱말을 바꾸세요.",
)


def check_subtotal(row: FileRow, unused: Sequence[int], diagnostics: Diagnostics) -> None:
    """Above the last row, only a label in an unused column tells a total from data."""
    _, _, cells = row
    for at in unused:
        if at < len(cells) and cells[at].strip().casefold() in _TOTAL_WORDS:
            diagnostics.refuse(place_of_row(row), _TOTAL_ROW)
            return


def is_total(
    last: FileRow, above: Sequence[Mapping[str, Any]], layout: Layout, diagnostics: Diagnostics
) -> bool:
    """Is the last row labelled as the total, and one? Any in doubt is refused."""
    _, _, cells = last
    place = place_of_row(last)
    labels = {at for at, cell in enumerate(cells) if name_key(cell) in _LAST_ROW_WORDS}
    text_cells = {at for _, at, shape in layout.columns if isinstance(shape, String)}
    cannot_be_data = bool(labels - text_cells)
    adds_up = _adds_up(cells, above, layout, labels)
    if cannot_be_data and adds_up:
        diagnostics.note(f"The total on {place.en} was left out.", f"{place.ko}의 합계는 뺐습니다.")
        return True
    if cannot_be_data or (labels and adds_up):
        diagnostics.refuse(place, _TOTAL_ROW)
    elif labels:
        diagnostics.note(
            f"The label on {place.en} is that of a total, but its numbers are not. It was read as data.",
            f"{place.ko}의 이름은 합계 같지만 값이 합과 달라 데이터로 읽었습니다.",
        )
    elif adds_up and len(above) > 2:
        diagnostics.note(
            f"The numbers on {place.en} are the sums of those above. It was read as data; delete it if it is a total.",
            f"{place.ko}의 값은 그 위 행들의 합과 같습니다. 데이터로 읽었으니 합계 행이라면 지우세요.",
        )
    return False


def _adds_up(
    last: list[str], above: Sequence[Mapping[str, Any]], layout: Layout, labels: set[int]
) -> bool:
    """Is each of its numbers the sum of its column, and not all of them 0?"""
    totals = []
    for name, at, shape in layout.columns:
        if isinstance(shape, Integer | Number) and at not in labels and cell_at(last, at).strip():
            try:
                totals.append(cell_value(last[at], shape, layout.separator))
                if round(totals[-1] - sum(item[name] for item in above), _DECIMALS):
                    return False
            except (Unfit, OverflowError):
                return False
    return any(totals)
