"""An exercise's blocks as lines for a terminal."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from ..blocks import Block, Cell, Grid, Line, Note, Rates, Row, Table
from ..terminal import printable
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
            share = f" = {rate.count / rate.total:.1%}" if rate.total else ""
            yield printable(
                f"{rate.label[lang]}: {rate.count}/{rate.total}{share} ({rate.detail[lang]})"
            )
    elif isinstance(block, Grid):
        yield from block_lines(_as_table(block, lang), lang)
    elif isinstance(block, Table):
        yield printable(block.title[lang])
        yield from _aligned([block.columns, *(row.cells for row in block.rows)], lang)


def _as_table(grid: Grid, lang: Lang) -> Table:
    rows = []
    for row in grid.rows:
        marks = (f"{number}:{_words(mark.label, lang)}" for number, mark in enumerate(row.marks, 1))
        rows.append(Row([row.label, row.outcome.label, " ".join(marks)]))
    return Table(grid.title, grid.columns, rows)


def _words(cell: Cell, lang: Lang) -> str:
    text = cell if isinstance(cell, str) else cell[lang]
    return text if text.isprintable() else printable(text).replace("\n", "\\n").replace("\t", "\\t")


def _aligned(rows: Sequence[Sequence[Cell]], lang: Lang) -> Iterator[str]:
    """Not Rich's Table, which takes minutes over 100,000 rows."""
    from rich.cells import cell_len

    def width(text: str) -> int:
        return len(text) if text.isascii() else cell_len(text)

    texts = [[_words(cell, lang) for cell in row] for row in rows]
    widths = [min(max(map(width, column)), _WIDEST) for column in zip_longest(*texts, fillvalue="")]
    for row in texts:
        padded = (
            text + " " * (room - width(text)) for text, room in zip(row, widths, strict=False)
        )
        yield "  ".join(padded).rstrip()
