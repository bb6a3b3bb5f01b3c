"""A saved or pasted table as a list of dicts, with every cell checked."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Any

from ..blocks import Lazy
from ..problems import Unfit
from ..text import Text
from .ambiguous_rows import check_shifts, check_spacing, is_too_wide
from .cells import cell_value
from .columns import Layout, find_layout
from .diagnostics import Diagnostics
from .preview import table_preview
from .quoting import shortened
from .row_reader import Reading, RowReader
from .rows import FileRow, Header, place_of_row, rows_below
from .shapes import Table
from .total_rows import check_subtotal, is_total

_END: FileRow = (0, 0, [])


def read_table(text: str, header: Header, shape: Table, diagnostics: Diagnostics) -> Reading:
    layout = find_layout(header, shape.columns, diagnostics)
    unused = sorted(set(range(layout.width)) - {column.at for column in layout.columns})
    reader, names = RowReader(layout, cell_value), list(shape.columns)
    items: list[dict[str, Any]] = []
    widths: set[int] = set()
    for row, following in pairwise(chain(rows_below(text, header, diagnostics), [_END])):
        _, _, cells = row
        if following is _END and items and is_total(row, items, layout, diagnostics):
            break
        if unused and following is not _END:
            check_subtotal(row, unused, diagnostics)
        widths.add(len(cells))
        if len(cells) > layout.named and is_too_wide(cells, layout):
            diagnostics.refuse(place_of_row(row), _width_message(cells, layout))
            continue
        try:
            items.append(dict(zip(names, reader.values(row))))  # noqa: B905 (`strict` is slow)
        except Unfit:
            for name, message in layout.misfits(cells):
                diagnostics.refuse(place_of_row(row).in_column(name), message)
    _compare_rows(text, header, layout, widths, reader.padded, diagnostics)
    diagnostics.raise_problems()
    reader.note_assumptions(diagnostics)
    rows, places = Lazy(len(items), lambda at: [*items[at].values()]), reader.places()
    return Reading(items, table_preview(names, rows, places), places)


def _compare_rows(
    text: str,
    header: Header,
    layout: Layout,
    widths: set[int],
    padded: set[str],
    diagnostics: Diagnostics,
) -> None:
    """The doubts that only the whole table raises. Each takes another pass, and is rare."""

    def rows() -> Iterator[FileRow]:
        again = rows_below(text, header, Diagnostics())
        return (row for row in again if not is_too_wide(row[2], layout))

    if len(widths) > 1 and min(widths) < layout.named:
        check_shifts(rows(), layout, min(widths), diagnostics)
    for column in layout.columns:
        if column.name in padded:
            check_spacing(rows(), column, diagnostics)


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
