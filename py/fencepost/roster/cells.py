"""The cells of a class list, by position or by heading."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from ..text import name_key

Rows = Sequence[Sequence[str]]
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,'’\s])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


def cell(row: Sequence[str], column: int | None) -> str:
    return row[column].strip() if column is not None and column < len(row) else ""


def column_of(header: Sequence[str], *headings: str) -> int | None:
    known = [name_key(heading) for heading in header]
    return next((known.index(name) for name in map(name_key, headings) if name in known), None)


def number(text: str) -> Decimal | None:
    """With a decimal point or comma and no thousands marks, as Moodle writes a grade."""
    return Decimal(text.replace(",", ".")) if re.fullmatch(r"-?\d{1,9}([.,]\d+)?", text) else None


def grouped_number(text: str) -> Decimal | None:
    """As Canvas writes one: 1,000.00 or 1.000,00. It has two decimals, so 1,000 is a thousand."""
    if match := _GROUPED.fullmatch(text):
        return number(match[1].replace(match[2], "") + (f".{match[3]}" if match[3] else ""))
    return number(text)
