"""A saved or pasted table as one CSV string, tidied, for the function itself to judge."""

from __future__ import annotations

import csv
import io
from array import array
from collections.abc import Iterable, Sequence
from typing import Any

from ..blocks import Lazy
from ..problems import Unfit
from ..text import Text
from .ambiguous_rows import is_too_wide
from .cells import cell_text, cell_value
from .columns import Layout, find_layout
from .diagnostics import Diagnostics
from .preview import table_preview
from .quoting import quoted
from .row_reader import Reading, RowReader
from .rows import FileRow, Header, place_of_row, rows_below
from .shapes import CsvText, Shape


def write_csv(rows: Iterable[Sequence[Any]], line_end: str = "\n") -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator=line_end).writerows(rows)
    return out.getvalue()


def read_csv_text(text: str, header: Header, shape: CsvText, diagnostics: Diagnostics) -> Reading:
    layout = find_layout(header, shape.columns, diagnostics)
    reader, out = RowReader(layout, _tidied), io.StringIO()
    write = csv.writer(out, lineterminator="\n").writerow
    ends = array("I", [write(shape.columns)])
    # Editors trim the tabs that end a line, unseen. A missing comma is the file's own doing.
    fills_short_rows = layout.separator == "\t"
    respelt = None
    for row in rows_below(text, header, diagnostics):
        _, _, cells = row
        values = reader.values(row)
        if reader.changed_a_cell and not respelt:
            respelt = _respelling(row, values, layout)
        # A row of the wrong width stays wrong.
        if len(cells) > layout.named and is_too_wide(cells, layout):
            values += cells[layout.named :]
        elif len(cells) < reader.needed and not fills_short_rows:
            placed = zip(values, layout.columns, strict=True)
            values = [value for value, column in placed if column.at < len(cells)] or [""]
        ends.append(ends[-1] + write(values))
    reader.note_assumptions(diagnostics, short_rows=fills_short_rows)
    value = out.getvalue()
    rows = Lazy(len(ends) - 1, lambda at: next(csv.reader([value[ends[at] : ends[at + 1]]])))
    places = reader.places()
    tidied = _changes(text, value, header, shape, respelt)
    return Reading(value, table_preview(shape.columns, rows, places), places, tidied)


def _changes(
    text: str, value: str, header: Header, shape: CsvText, respelt: Text | None
) -> Text | None:
    """What was tidied, if `value` is not the text as it was written."""
    gained_at_most_a_line_end = len(value) - len(text) in (0, 1) and value.startswith(text)
    if gained_at_most_a_line_end:
        return None
    changes = [_header_change(header, shape), _dropped_lines(text, value, header), respelt]
    if any(changes):
        return Text.join(changes)
    return Text("Its quotes and spaces were rewritten.", "따옴표와 공백을 정리했습니다.")


def _tidied(cell: str, shape: Shape, separator: str) -> str:
    try:
        return cell_text(cell_value(cell, shape, separator))
    except Unfit:
        return cell


def _respelling(row: FileRow, values: list[str], layout: Layout) -> Text | None:
    _, _, cells = row
    for index, (_, at, _) in enumerate(layout.columns):
        if at < len(cells) and cells[at] != values[index]:
            place, was, now = place_of_row(row), quoted(cells[at]), quoted(values[index])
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
