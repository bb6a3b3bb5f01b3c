"""A saved or pasted table as one CSV string, tidied, for the function itself to judge."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from itertools import accumulate
from typing import Any

from ..blocks import Lazy
from ..text import Text
from .batches import BATCH, BatchReader, Reading, batches
from .cells import cell_text, cell_value
from .columns import Layout, find_layout
from .diagnostics import Diagnostics, Unfit
from .quoting import quoted
from .rows import FileRow, Header, place_of_row, rows_below
from .shapes import CsvText, Shape


def write_csv(rows: Iterable[Sequence[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()


def read_csv_text(
    text: str, header: Header, shape: CsvText, diagnostics: Diagnostics
) -> tuple[Reading, Text | None]:
    """Also says what was tidied, when the result is not the text as it was written."""
    layout = find_layout(header, shape.columns, diagnostics)
    reader = BatchReader(layout, partial(_tidied, separator=layout.separator), diagnostics)
    pieces = [write_csv([list(shape.columns)])]
    respelt = None
    for batch in batches(rows_below(text, header, diagnostics)):
        columns = reader.columns(batch)
        if reader.changed_a_cell and not respelt:
            respelt = _first_respelt(batch, columns, layout)
        pieces.append(write_csv(_rows(batch, columns, layout, reader)))
    if layout.separator == "\t":
        reader.note_short_rows()
    value, places = "".join(pieces), reader.places()
    batch_starts = list(accumulate(map(len, pieces)))
    table = Reading(value, _rows_on_demand(value, batch_starts, len(places)), places)
    gained_at_most_a_line_end = len(value) - len(text) in (0, 1) and value.startswith(text)
    if gained_at_most_a_line_end:
        return table, None
    changes = [_header_change(header, shape), _dropped_lines(text, value, header), respelt]
    if not any(changes):
        changes = [Text("Its quotes and spaces were rewritten.", "따옴표와 공백을 정리했습니다.")]
    return table, Text.join(changes)


def _rows_on_demand(text: str, batch_starts: list[int], count: int) -> Sequence[list[str]]:
    """A batch is parsed again when one of its rows is shown."""

    @lru_cache(2)
    def parsed(batch: int) -> list[list[str]]:
        return list(csv.reader(io.StringIO(text[batch_starts[batch] : batch_starts[batch + 1]])))

    return Lazy(count, lambda at: parsed(at // BATCH)[at % BATCH])


def _tidied(cell: str, shape: Shape, separator: str) -> str:
    try:
        return cell_text(cell_value(cell, shape, separator))
    except Unfit:
        return cell


def _rows(
    batch: list[FileRow], columns: dict[str, list[str]], layout: Layout, reader: BatchReader
) -> list[Sequence[str]]:
    """A row of the wrong width stays wrong."""
    rows: list[Sequence[str]] = list(zip(*columns.values(), strict=True))
    for index in reader.too_wide(batch):
        rows[index] = [*rows[index], *batch[index][2][layout.named :]]
    # Editors trim the tabs that end a line, unseen. A missing comma is the file's own doing.
    for index, (_, _, cells) in enumerate(batch if layout.separator != "\t" else ()):
        if len(cells) < reader.needed:
            placed = zip(rows[index], layout.positions.values(), strict=True)
            rows[index] = [cell for cell, position in placed if position < len(cells)] or [""]
    return rows


def _first_respelt(
    batch: list[FileRow], columns: dict[str, list[str]], layout: Layout
) -> Text | None:
    for index, row in enumerate(batch):
        _, _, cells = row
        for name, at in layout.positions.items():
            if at < len(cells) and cells[at] != columns[name][index]:
                place, was, now = place_of_row(row), quoted(cells[at]), quoted(columns[name][index])
                return Text(
                    f"Cells were respelt, first on {place.en}: {was} became {now}.",
                    f"표기를 바꾼 칸이 있습니다(처음 나온 곳: {place.ko}, {was} → {now}).",
                )
    return None


def _header_change(header: Header, shape: CsvText) -> Text | None:
    if (header.start, header.separator, header.cells) == (0, ",", list(shape.columns)):
        return None
    line = ",".join(shape.columns)
    return Text(f"Its first line became {line}.", f"첫 줄을 {line} 꼴로 맞췄습니다.")


def _dropped_lines(text: str, value: str, header: Header) -> Text | None:
    below = text.count("\n", header.start) + (not text.endswith("\n"))
    if below - header.markdown <= value.count("\n"):
        return None
    return Text("Empty rows were dropped.", "빈 행을 뺐습니다.")
