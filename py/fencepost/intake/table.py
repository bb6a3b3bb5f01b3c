"""A saved or pasted table as the value of its parameter."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from ..blocks import Lazy
from ..text import Text
from .ambiguous_rows import check_spacing, drop_total_row, is_shifted
from .cells import cell_text, cell_value
from .columns import Layout, find_layout
from .diagnostics import Diagnostics, Unfit
from .quoting import shortened
from .rows import Sheet, find_header, no_header, read_sheet, split_lines
from .shapes import CsvText, Shape, String, Table


@dataclass(frozen=True)
class Reading:
    value: Any
    rows: Sequence[Sequence[Any]]
    """As understood, in the order of the declared columns."""
    places: Sequence[Text]


def read_table(text: str, shape: Table | CsvText, diagnostics: Diagnostics) -> Reading:
    lines = split_lines(text)
    header = find_header(lines, shape.columns)
    if header is None:
        raise no_header(shape.columns)
    layout = find_layout(header, shape.columns, diagnostics)
    sheet = read_sheet(lines, header, diagnostics)
    if isinstance(shape, Table):
        rows = _checked_rows(sheet, layout, diagnostics)
        value: Any = [dict(zip(shape.columns, row, strict=True)) for row in rows]
    else:
        rows = _unjudged_rows(sheet, layout, diagnostics)
        value = write_csv([list(shape.columns), *rows])
    return Reading(value, rows, Lazy(len(rows), sheet.place))


def write_csv(rows: Sequence[Sequence[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(rows)
    return out.getvalue()


def _checked_rows(
    sheet: Sheet, layout: Layout, diagnostics: Diagnostics
) -> Sequence[Sequence[Any]]:
    drop_total_row(sheet, layout, diagnostics)
    too_wide = _too_wide(sheet, layout)
    _fill_short_rows(sheet, layout, diagnostics)
    columns = _columns(sheet, layout, diagnostics)
    rows = list(zip(*columns.values(), strict=True))
    if too_wide or any(Unfit in map(type, column) for column in columns.values()):
        for index, row in enumerate(rows):
            if index in too_wide:
                diagnostics.refuse(sheet.place(index), _width_message(sheet.rows[index], layout))
                continue
            for name, value in zip(columns, row, strict=True):
                if isinstance(value, Unfit):
                    diagnostics.refuse(sheet.place(index, name), value.message)
    check_spacing(sheet, layout, diagnostics)
    return rows


def _unjudged_rows(
    sheet: Sheet, layout: Layout, diagnostics: Diagnostics
) -> Sequence[Sequence[Any]]:
    """What does not fit stays as it is, and a row of the wrong width stays wrong."""
    too_wide = _too_wide(sheet, layout)
    widths = list(map(len, sheet.rows))
    # Editors trim the tabs that end a line, unseen. A missing comma is the file's own doing.
    too_short = _fill_short_rows(sheet, layout, diagnostics, quietly=layout.separator != "\t")
    columns = _columns(sheet, layout, diagnostics, keep_unfit=True)
    rows: list[Sequence[Any]] = list(zip(*columns.values(), strict=True))
    for index in too_wide:
        rows[index] = [*rows[index], *sheet.rows[index][layout.named :]]
    for index in too_short if layout.separator != "\t" else ():
        cells = zip(rows[index], layout.positions.values(), strict=True)
        rows[index] = [cell for cell, position in cells if position < widths[index]] or [""]
    return rows


def _too_wide(sheet: Sheet, layout: Layout) -> set[int]:
    return {
        index
        for index, row in enumerate(sheet.rows)
        if len(row) > layout.named
        and ("".join(row[layout.width :]).strip() or is_shifted(row, layout))
    }


def _fill_short_rows(
    sheet: Sheet, layout: Layout, diagnostics: Diagnostics, *, quietly: bool = False
) -> list[int]:
    needed = max(layout.positions.values()) + 1
    short = [index for index, row in enumerate(sheet.rows) if len(row) < needed]
    for index in short:
        sheet.rows[index] += [""] * (needed - len(sheet.rows[index]))
    if short and not quietly:
        first = sheet.place(short[0])
        diagnostics.note(
            f"Cells missing at the end of a row were read as empty, first on {first.en}.",
            f"행 끝에 빠진 칸은 빈칸으로 읽었습니다(처음 나온 곳: {first.ko}).",
        )
    return short


def _columns(
    sheet: Sheet, layout: Layout, diagnostics: Diagnostics, *, keep_unfit: bool = False
) -> Mapping[str, list[Any]]:
    """Each distinct cell of a column is read once."""
    columns = {}
    for name, position in layout.positions.items():
        shape = layout.shapes[name]
        cells = [row[position] for row in sheet.rows]
        values = {cell: _value(cell, shape, layout.separator, keep_unfit) for cell in set(cells)}
        if isinstance(shape, String) and any(cell != cell.strip() for cell in values):
            diagnostics.note(
                f"Spaces around the values of {name} were dropped.",
                f"{name} 값의 앞뒤 공백은 빼고 읽었습니다.",
            )
        columns[name] = list(map(values.__getitem__, cells))
    return columns


def _value(cell: str, shape: Shape, separator: str, keep_unfit: bool) -> Any:
    try:
        value = cell_value(cell, shape, separator)
    except Unfit as unfit:
        return cell if keep_unfit else unfit.with_traceback(None)
    return cell_text(value) if keep_unfit else value


def _width_message(row: list[str], layout: Layout) -> Text:
    counts = Text(
        f"This row has {len(row)} cells, but the header names {layout.named}.",
        f"헤더는 {layout.named}칸인데 이 행은 {len(row)}칸입니다.",
    )
    split = re.search(r"\b[0-9]{1,3}(,[0-9]{3})+\b", ",".join(row))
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
