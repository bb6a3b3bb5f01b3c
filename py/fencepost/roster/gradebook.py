"""Finds the columns of Canvas's gradebook export by position, so headings may be in any language."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile

from ..intake.limits import MAX_TITLE_ROWS
from .cells import Rows, cell, column_of, grouped_number


@dataclass(frozen=True)
class Gradebook:
    header: int
    id: int
    """The name stands before it, in one column or two."""
    section: int | None
    assignments: Sequence[int]
    points: Sequence[str]
    """The "Points Possible" row, if there is one."""


def find_gradebook(rows: Rows) -> Gradebook | None:
    return next(
        filter(None, (_below(rows, top) for top in range(len(rows))[:MAX_TITLE_ROWS])), None
    )


def _below(rows: Rows, top: int) -> Gradebook | None:
    header = rows[top]
    named = column_of(header, "ID")
    id = 1 if named is None else named
    after = range(id + 1, len(header))
    numbered = [c for c in range(len(header)) if re.search(r"\(\d+\)$", cell(header, c))]
    unowned = takewhile(lambda row: not cell(row, id), rows[top + 1 : top + MAX_TITLE_ROWS])
    numeric = (row for row in unowned if any(grouped_number(cell(row, c)) for c in after))
    points = next(numeric, [])
    in_english = all(column_of(header, each) is not None for each in ("Student", "ID", "Section"))
    has_sis = named is not None and any(re.search(r"\bSIS\b", each) for each in header)
    if not (in_english or has_sis or any(grouped_number(cell(points, c)) for c in numbered)):
        return None
    section = column_of(header, "Section") or next(
        (c for c in after if not re.search(r"\b(ID|SIS)\b", header[c])), None
    )
    # A heading that was typed by hand has no id, and Canvas matches it by its title.
    typed = [c for c in after if c > (section or id) and "read only" not in cell(points, c)]
    return Gradebook(top, id, section, sorted({*numbered, *typed}), points)
