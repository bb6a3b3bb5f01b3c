"""A saved or pasted table as a list of dicts, with every cell checked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from ..blocks import Lazy
from ..text import Text
from .ambiguous_rows import check_shifts, check_spacing
from .batches import BatchReader, Reading, batches
from .cells import cell_value
from .columns import Layout, find_layout
from .diagnostics import Diagnostics, Unfit
from .quoting import shortened
from .rows import FileRow, Header, place_of_row, rows_below
from .shapes import Shape, Table
from .total_rows import check_subtotals, is_total


def read_table(text: str, header: Header, shape: Table, diagnostics: Diagnostics) -> Reading:
    table = _Columns(find_layout(header, shape.columns, diagnostics), diagnostics)
    last: list[FileRow] = []  # held back, as it may be a total
    for batch in batches(rows_below(text, header, diagnostics)):
        above, last = last + batch[:-1], batch[-1:]
        check_subtotals(above, table.layout, diagnostics)
        table.add(above)
    if last and not is_total(last[0], table.values, table.layout, diagnostics):
        table.add(last)
    table.reader.note_short_rows()

    def again() -> Iterator[FileRow]:
        rows = rows_below(text, header, Diagnostics())
        return (row for row in rows if row[0] not in table.refused)

    has_short_and_longer_rows = len(table.widths) > 1 and min(table.widths) < table.layout.named
    if has_short_and_longer_rows:
        check_shifts(again(), table.layout, min(table.widths), diagnostics)
    for name in sorted(table.reader.padded):
        check_spacing(again(), name, table.layout.positions[name], diagnostics)
    diagnostics.raise_problems()
    columns, places = table.values.values(), table.reader.places()
    value = [dict(zip(shape.columns, row, strict=True)) for row in zip(*columns, strict=True)]
    return Reading(value, Lazy(len(value), lambda at: [each[at] for each in columns]), places)


class _Columns:
    def __init__(self, layout: Layout, diagnostics: Diagnostics) -> None:
        self.layout, self._diagnostics = layout, diagnostics
        self.reader = BatchReader(layout, self._value, diagnostics)
        self.values: dict[str, list[Any]] = {name: [] for name in layout.shapes}
        self.widths: set[int] = set()
        self.refused: set[int] = set()

    def add(self, batch: list[FileRow]) -> None:
        if not batch:
            return
        columns, too_wide = self.reader.columns(batch), self.reader.too_wide(batch)
        self.widths.update(len(cells) for _, _, cells in batch)
        for name, column in columns.items():
            self.values[name] += column
        if not too_wide and not any(Unfit in map(type, column) for column in columns.values()):
            return
        for index, row in enumerate(batch):
            number, _, cells = row
            if index in too_wide:
                self.refused.add(number)
                self._diagnostics.refuse(place_of_row(row), _width_message(cells, self.layout))
                continue
            for name, column in columns.items():
                if isinstance(unfit := column[index], Unfit):
                    self._diagnostics.refuse(place_of_row(row).in_column(name), unfit.message)

    def _value(self, cell: str, shape: Shape) -> Any:
        try:
            return cell_value(cell, shape, self.layout.separator)
        except Unfit as unfit:
            return unfit.with_traceback(None)


def _width_message(cells: list[str], layout: Layout) -> Text:
    if layout.separator == "|":
        return Text(
            r"This row has more cells than the header. In Markdown, write a | inside a cell as \|.",
            r"헤더보다 칸이 많습니다. 마크다운에서 칸 안의 | 기호는 \|로 적으세요.",
        )
    counts = Text(
        f"This row has {len(cells)} cells, but the header names {layout.named}.",
        f"헤더는 {layout.named}칸인데 이 행은 {len(cells)}칸입니다.",
    )
    split = re.search(r"\b[0-9]{1,3}(,[0-9]{3})+\b", ",".join(cells))
    if split and layout.separator == ",":
        parts, whole = shortened(split[0]), shortened(split[0].replace(",", ""))
        advice = Text(
            f"If {parts} is one number, write {whole}. Otherwise remove the extra cells.",
            f"{parts} 부분이 하나의 수라면 {whole}처럼 적고, 아니라면 남는 칸을 지우세요.",
        )
    else:
        advice = Text(
            "Put double quotes around a cell that holds the separator, or remove the extra cells.",
            "구분 기호가 들어 있는 칸은 큰따옴표로 감싸고, 남는 칸은 지우세요.",
        )
    return Text.join([counts, advice])
