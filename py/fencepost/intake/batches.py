"""A table's rows, a few thousand at a time, so that a long table is never held as cells."""

from __future__ import annotations

from array import array
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from ..blocks import Lazy
from .ambiguous_rows import split_number
from .columns import Layout
from .diagnostics import Diagnostics
from .place import Place, row_place
from .rows import FileRow, place_of_row
from .shapes import Shape, String

BATCH = 4096


@dataclass(frozen=True)
class Reading:
    value: Any
    """The table as the function takes it."""
    rows: Sequence[Sequence[Any]]
    """As understood, in the order of the declared columns."""
    places: Sequence[Place]


def batches(rows: Iterator[FileRow]) -> Iterator[list[FileRow]]:
    while batch := list(islice(rows, BATCH)):
        yield batch


class BatchReader:
    def __init__(
        self, layout: Layout, read_cell: Callable[[str, Shape], Any], diagnostics: Diagnostics
    ) -> None:
        self._layout, self._read_cell, self._diagnostics = layout, read_cell, diagnostics
        self._numbers, self._lines = array("I"), array("I")
        self.needed = max(layout.positions.values()) + 1
        self.first_short: Place | None = None
        """The first row that lacks a cell of a used column."""
        self.changed_a_cell = False
        self.padded: set[str] = set()
        """The columns of text in which some value had outer spaces."""

    def columns(self, batch: list[FileRow]) -> dict[str, list[Any]]:
        """Each distinct cell of a column is read once, and a missing one as empty."""
        numbers, lines, rows = zip(*batch, strict=True)
        self._numbers.extend(numbers)
        self._lines.extend(lines)
        if min(map(len, rows)) < self.needed:
            short = next(row for row in batch if len(row[2]) < self.needed)
            self.first_short = self.first_short or place_of_row(short)
            rows = tuple(cells + [""] * (self.needed - len(cells)) for cells in rows)
        columns = {}
        for name, position in self._layout.positions.items():
            shape = self._layout.shapes[name]
            cells = [row[position] for row in rows]
            values = {cell: self._read_cell(cell, shape) for cell in set(cells)}
            self.changed_a_cell |= list(values) != list(values.values())
            if isinstance(shape, String) and any(cell != cell.strip() for cell in values):
                self.padded.add(name)
                self._diagnostics.note(
                    f"Spaces around the values of {name} were dropped.",
                    f"{name} 값의 앞뒤 공백은 빼고 읽었습니다.",
                )
            columns[name] = list(map(values.__getitem__, cells))
        return columns

    def too_wide(self, batch: list[FileRow]) -> set[int]:
        layout = self._layout

        def overflows(cells: list[str]) -> bool:
            is_past_the_header = "".join(cells[layout.width :]).strip()
            return bool(is_past_the_header or split_number(cells, layout, layout.named))

        rows = enumerate(cells for _, _, cells in batch)
        return {index for index, cells in rows if len(cells) > layout.named and overflows(cells)}

    def note_short_rows(self) -> None:
        if first := self.first_short:
            self._diagnostics.note(
                f"Cells missing at the end of a row were read as empty, first on {first.en}.",
                f"행 끝에 빠진 칸은 빈칸으로 읽었습니다(처음 나온 곳: {first.ko}).",
            )

    def places(self) -> Sequence[Place]:
        numbers, lines = self._numbers, self._lines
        return Lazy(len(numbers), lambda index: row_place(numbers[index], lines[index]))
