"""An exercise's blocks as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from ..blocks import Block, Grid, Line, Note, Rates, Row, Table, worded
from ..terminal import aligned, printable
from ..text import Lang

_WIDEST = 40
"""A longer cell sticks out, so that it does not widen every row."""


def block_lines(block: Block, lang: Lang) -> Iterator[str]:
    """A chart has none: its figures are in the steps."""
    if isinstance(block, Line):
        yield printable(block.text)
    elif isinstance(block, Note):
        yield printable(f"{block.title[lang]}. {block.text[lang]}")
    elif isinstance(block, Rates):
        for rate in block.rates:
            share = f" = {rate.percent}" if rate.total else ""
            yield printable(
                f"{rate.label[lang]}: {rate.count}/{rate.total}{share} ({rate.detail[lang]})"
            )
    elif isinstance(block, Grid):
        yield from block_lines(_as_table(block, lang), lang)
    elif isinstance(block, Table):
        yield printable(block.title[lang])
        rows = [block.columns, *(row.cells for row in block.rows)]
        yield from aligned((worded(cells, lang) for cells in rows), _WIDEST)


def _as_table(grid: Grid, lang: Lang) -> Table:
    rows = []
    for row in grid.rows:
        labels = worded((mark.label for mark in row.marks), lang)
        marks = (f"{number}:{label}" for number, label in enumerate(labels, 1))
        rows.append(Row([row.label, row.outcome.label, " ".join(marks)]))
    return Table(grid.title, grid.columns, rows)
