"""What an exercise's views return. The page and the terminal draw these and know no exercise."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from .problems import Problem
from .text import Lang, Text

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

    @property
    def percent(self) -> str:
        """With one decimal, or as many more as keep it from passing for 0% or 100%."""
        if not self.total:
            return ""
        share, decimals = 100 * self.count / self.total, 1
        while share not in (0, 100) and round(share, decimals) in (0, 100):
            decimals += 1
        return f"{share:.{decimals}f}%"


@dataclass(frozen=True)
class Rates:
    rates: Sequence[Rate]
    kind: str = field(default="rates", init=False)


Block = Line | Note | Table | Grid | Chart | Rates


@dataclass(frozen=True)
class View:
    """All there is to show about one input."""

    blocks: Sequence[Block]
    json: Any = None
    """What `fencepost run --json` prints."""
    problems: Sequence[Problem] = ()
    """How the input breaks the contract. `fencepost run` prints them and exits with status 2."""


T = TypeVar("T")


class Lazy(Sequence[T]):
    """Makes each item when it is asked for, so that a long table costs only the rows on show."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self.length = length
        self.make = make

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[T]:
        return map(self.make, range(self.length))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self.length)[index]
        return self.make(chosen) if isinstance(chosen, int) else list(map(self.make, chosen))


def worded(cells: Iterable[Cell], lang: Lang) -> list[str]:
    return [cell if isinstance(cell, str) else cell[lang] for cell in cells]


def visible(value: object) -> str:
    """Text as it is; as Python writes it if it is no text, or has characters that do not show."""
    plain = isinstance(value, str) and value.isprintable() and value == value.strip()
    return str(value) if plain else repr(value)
