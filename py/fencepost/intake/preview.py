"""The tables of what was understood."""

from __future__ import annotations

import json
from collections.abc import Collection, Sequence
from functools import cache
from typing import Any

from ..blocks import Cell, Lazy, Row, Table, visible
from ..model.snippet import Args
from ..text import Text
from . import shapes
from .cells import cell_text
from .declared import Declared
from .document import Document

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


def lines_preview(name: str, text: str) -> Table:
    """For a CSV that is passed on untouched, and so is not shown as cells."""
    lines = cache(lambda: text.split("\n"))
    count = text.count("\n") + (not text.endswith("\n"))
    numbered = Lazy(count, lambda at: Row([str(at + 1), visible(lines()[at])]))
    return Table(_TITLE, [Text("Line", "줄"), name], numbered)


def document_preview(inputs: Declared, args: Args, document: Document) -> Table:
    if inputs.table is None:
        rows = [Row([name, json.dumps(value, ensure_ascii=False)]) for name, value in args.items()]
        return Table(_TITLE, [Text("Parameter", "매개변수"), Text("Value", "값")], rows)
    name, shape = inputs.table
    if isinstance(shape, shapes.CsvText):
        return lines_preview(name, args[name])
    items = args[name]
    cells = Lazy(len(items), lambda at: [items[at][column] for column in shape.columns])
    places = Lazy(len(items), lambda at: document.place((name, at)) or name)
    return table_preview(shape.columns, cells, places)


def list_previews(inputs: Declared, args: Args) -> list[Table]:
    """Each list beside the table, item by item, so that a stray heading or quote shows."""

    def preview(name: str, label: Text) -> Table:
        items = args[name]
        rows = Lazy(len(items), lambda at: Row([str(at + 1), visible(items[at])]))
        title = Text(f"{label.en}, as it was read", f"읽어 들인 {label.ko}")
        return Table(title, [Text("No.", "번호"), name], rows)

    return [
        preview(name, shape.label or Text.same(name))
        for name, shape in inputs.beside.items()
        if isinstance(shape, shapes.ListOf)
    ]
