"""Turns a table's rows into values, one at a time, so that a long table is never held as cells."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..blocks import Lazy, Table
from ..text import Text
from .cells import tidy
from .columns import Column, Layout
from .diagnostics import Diagnostics
from .place import Place, row_place
from .rows import FileRow
from .shapes import Shape, String

_REMEMBERED = 4096
"""Distinct cells of a column of numbers or choices, which mostly repeats a few values."""


class Reading(NamedTuple):
    value: Any
    """The table as the function takes it."""
    preview: Table
    places: Sequence[Place] | None = None
    tidied: Text | None = None


class RowReader:
    def __init__(self, layout: Layout, read_cell: Callable[[str, Shape, str], Any]) -> None:
        self._separator, self._read_cell = layout.separator, read_cell
        self._columns = [(column.at, self._reader_of(column)) for column in layout.columns]
        self._numbers, self._lines = array("I"), array("I")
        self.needed = max(column.at for column in layout.columns) + 1
        self._first_short: Place | None = None
        self.padded: set[str] = set()
        """The columns of text in which some value had outer spaces."""
        self.changed_a_cell = False

    def values(self, row: FileRow) -> list[Any]:
        """Those of the declared columns. A missing cell is read as empty."""
        number, line, cells = row
        self._numbers.append(number)
        self._lines.append(line)
        if len(cells) < self.needed:
            self._first_short = self._first_short or row_place(number, line)
            cells = cells + [""] * self.needed
        return [read(cells[at]) for at, read in self._columns]

    def _reader_of(self, column: Column) -> Callable[[str], Any]:
        def text(cell: str) -> str:
            value = tidy(cell)
            if value != cell:
                self.changed_a_cell = True
                if cell != cell.strip():
                    self.padded.add(column.name)
            return value

        @lru_cache(_REMEMBERED)
        def other(cell: str) -> Any:
            value = self._read_cell(cell, column.shape, self._separator)
            self.changed_a_cell |= value != cell
            return value

        return text if isinstance(column.shape, String) else other

    def places(self) -> Sequence[Place]:
        numbers, lines = self._numbers, self._lines
        return Lazy(len(numbers), lambda index: row_place(numbers[index], lines[index]))

    def note_assumptions(self, diagnostics: Diagnostics, *, short_rows: bool = True) -> None:
        for name in sorted(self.padded):
            diagnostics.note(
                f"Spaces around the values of {name} were dropped.",
                f"{name} 값의 앞뒤 공백은 빼고 읽었습니다.",
            )
        if short_rows and (first := self._first_short):
            diagnostics.note(
                f"Cells missing at the end of a row were read as empty, first on {first.en}.",
                f"행 끝에 빠진 칸은 빈칸으로 읽었습니다(처음 나온 곳: {first.ko}).",
            )
