"""Matches a file's header to the declared columns."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ..problems import Unfit
from ..text import Text, name_key
from .cells import cell_value
from .diagnostics import Diagnostics
from .place import row_place
from .quoting import listed, misspelling
from .rows import Header, cell_at
from .shapes import Shape


class Column(NamedTuple):
    name: str
    at: int
    """Its position among a row's cells."""
    shape: Shape


class Layout(NamedTuple):
    separator: str
    columns: list[Column]
    """In the declared order."""
    named: int
    """The header's cells, up to the last that has a name."""
    width: int

    def misfits(self, cells: list[str]) -> Iterator[tuple[str, Text]]:
        """Each column whose cell does not fit its shape, and why."""
        for name, at, shape in self.columns:
            try:
                cell_value(cell_at(cells, at), shape, self.separator)
            except Unfit as unfit:
                yield name, unfit.message


def find_layout(header: Header, shapes: Mapping[str, Shape], diagnostics: Diagnostics) -> Layout:
    keys = [name_key(cell) for cell in header.cells]
    wanted = {name_key(name) for name in shapes}
    names = [cell.strip() for cell in header.cells]
    others = [name for name, key in zip(names, keys, strict=True) if name and key not in wanted]
    place = row_place(header.line, header.line)
    counts = {name: keys.count(name_key(name)) for name in shapes}
    for name, count in counts.items():
        if count == 0:
            missing = Text(f"The column {name} is missing.", f"{name} 열이 없습니다.")
            advice = misspelling(name, others) or Text("Add it.", "열을 추가하세요.")
            diagnostics.refuse(place, Text.join([missing, advice]))
        elif count > 1:
            twice = Text(
                f"The column {name} occurs {count} times. Keep one, and rename or remove the duplicate.",
                f"{name} 열이 {count}번 나옵니다. 하나만 남기고 중복된 열은 이름을 바꾸거나 지우세요.",
            )
            diagnostics.refuse(place, twice)
    if set(counts.values()) != {1}:
        diagnostics.raise_problems()
    if others:
        diagnostics.note(f"Columns not used: {listed(others)}.", f"쓰지 않은 열: {listed(others)}.")
    columns = [Column(name, keys.index(name_key(name)), shape) for name, shape in shapes.items()]
    named = max(index for index, name in enumerate(names, 1) if name)
    width = named if header.markdown else len(names)  # nothing stands after its closing pipe
    return Layout(header.separator, columns, named, width)
