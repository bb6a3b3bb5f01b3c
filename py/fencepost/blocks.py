"""What an exercise's views return. The page and the terminal draw these and know no exercise."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from .text import Text

Tone = Literal["plain", "good", "warn", "bad", "muted"]
Cell = str | Text
"""Numbers are text by now, so that the page cannot round them."""


@dataclass(frozen=True)
class Line:
    """The contract's own output."""

    text: str
    kind: str = field(default="line", init=False)


@dataclass(frozen=True)
class Note:
    title: Text
    text: Text
    tone: Tone = "plain"
    kind: str = field(default="note", init=False)


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Table:
    title: Text
    columns: Sequence[Cell]
    rows: Sequence[Row]
    kind: str = field(default="table", init=False)


@dataclass(frozen=True)
class Mark:
    label: Cell
    tone: Tone = "plain"


@dataclass(frozen=True)
class GridRow:
    label: str
    outcome: Mark
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Grid:
    """Rows of numbered marks, each with an outcome."""

    title: Text
    columns: tuple[Cell, Cell, Cell]
    """Headings of the label, the outcome and the marks."""
    rows: Sequence[GridRow]
    kind: str = field(default="grid", init=False)


@dataclass(frozen=True)
class Series:
    name: Cell
    values: Sequence[int]
    """The value before the first step, then after each."""
    limit: int | None = None
    refused: int | None = None
    """Where one more step would have taken it."""


@dataclass(frozen=True)
class Chart:
    title: Text
    series: Sequence[Series]
    stop: int | None = None
    """The step, counted from 1, at which the run stopped."""
    kind: str = field(default="chart", init=False)


@dataclass(frozen=True)
class Rate:
    label: Text
    count: int
    total: int
    detail: Text


@dataclass(frozen=True)
class Rates:
    rates: Sequence[Rate]
    kind: str = field(default="rates", init=False)


Block = Line | Note | Table | Grid | Chart | Rates
