"""Which cells of a notebook are an `input()` program. A .py file counts as one cell."""

from __future__ import annotations

import re

from .code_files import CodeFile, reads_input
from .names import ids_in
from .notebook import Cell
from .wanted import Wanted

_CALLED_OR_DEFINED = re.compile(r"\b(?:class +(?=\w)|(?=\w+ *\())(\w+)")


def under_its_heading(file: CodeFile, wanted: Wanted) -> list[Cell]:
    cells = (cell for cell in file.cells if cell.code.strip())
    return [cell for cell in cells if wanted.id in ids_in(cell.heading, wanted.course_ids)]


def unclaimed_program(file: CodeFile, wanted: Wanted, *, shared: bool = False) -> list[Cell]:
    """The cells that are no other exercise's, if any of them reads input.

    With `shared`, also those that pass what is typed to another exercise's function.
    """
    others = {name for other in wanted.others for name in other.names}

    def is_unclaimed(cell: Cell) -> bool:
        if ids_in(cell.heading, wanted.course_ids):
            return False
        is_anothers = others.intersection(_CALLED_OR_DEFINED.findall(cell.code))
        return not is_anothers or (shared and reads_input(cell.code))

    cells = list(filter(is_unclaimed, file.cells or [Cell(file.text, "")]))
    return cells if any(reads_input(cell.code) for cell in cells) else []


def program_cells(notebook: CodeFile, wanted: Wanted) -> tuple[int, ...]:
    """By number. A learner may also have written a program in place of a function."""
    own = (
        under_its_heading(notebook, wanted)
        or unclaimed_program(notebook, wanted)
        or unclaimed_program(notebook, wanted, shared=True)
        or (() if wanted.names else notebook.cells)
    )
    return tuple(number for number, cell in enumerate(notebook.cells) if cell in own)
