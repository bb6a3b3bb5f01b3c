"""The table of what was understood."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from typing import Any

from ..blocks import Cell, Lazy, Row, Table, visible
from ..model.snippet import Args
from ..text import Text
from . import shapes
from .cells import cell_text
from .declared import Declared

_TITLE = Text("What was read", "읽어 들인 데이터")


def table_preview(
    columns: Collection[str], rows: Sequence[Sequence[Any]], places: Sequence[Cell]
) -> Table:
    def row(index: int) -> Row:
        cells = [visible(cell_text(value)) for value in rows[index]]
        last = len(columns) - 1
        fitted = [*cells[:last], *[""] * (last - len(cells)), ",".join(cells[last:])]
        return Row([places[index], *fitted], "plain" if len(cells) == len(columns) else "bad")

    return Table(_TITLE, [Text("From", "위치"), *columns], Lazy(len(rows), row))


def json_preview(inputs: Declared, args: Args) -> Table:
    if inputs.table is None:
        rows = [Row([name, json.dumps(value, ensure_ascii=False)]) for name, value in args.items()]
        return Table(_TITLE, [Text("Parameter", "매개변수"), Text("Value", "값")], rows)
    name, shape = inputs.table
    if isinstance(shape, shapes.CsvText):  # untouched, so shown line by line and not as cells
        lines = args[name].removesuffix("\n").split("\n")
        numbered = Lazy(len(lines), lambda at: Row([str(at + 1), visible(lines[at])]))
        return Table(_TITLE, [Text("Line", "줄"), name], numbered)
    items = args[name]
    cells = Lazy(len(items), lambda at: [items[at][column] for column in shape.columns])
    return table_preview(shape.columns, cells, Lazy(len(items), lambda at: f"{name}[{at}]"))
