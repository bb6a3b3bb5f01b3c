"""The vocabulary of an exercise's inputs.py. docs/data.md teaches it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from ..text import Text


@dataclass(frozen=True)
class Shape:
    label: Text | None = field(default=None, kw_only=True)
    """Names the value's field in the page."""


class Anything(Shape):
    """Any JSON value; text, when it comes from a cell or a field."""


@dataclass(frozen=True)
class Integer(Shape):
    minimum: int | None = None
    maximum: int | None = None


class Number(Shape):
    """An integer or a finite float."""


class Boolean(Shape):
    pass


class String(Shape):
    pass


@dataclass(frozen=True)
class Choice(Shape):
    """One of a few words. A cell or a field may have it in another letter case."""

    words: Sequence[str]


@dataclass(frozen=True)
class ListOf(Shape):
    item: Shape
    headers: Sequence[str] = ()
    """What a file of these items may have above them, the usual name first."""


@dataclass(frozen=True)
class Record(Shape):
    """A dict with these keys."""

    fields: Mapping[str, Shape]


@dataclass(frozen=True)
class Table(Shape):
    """A list of dicts, one for each row of a CSV."""

    columns: Mapping[str, Shape]


@dataclass(frozen=True)
class CsvText(Shape):
    """A CSV handed over as one string, for the function to judge.

    A table that someone saved is rewritten with exactly these columns. A cell that does not fit
    its shape is passed on as it is.
    """

    columns: Mapping[str, Shape]
