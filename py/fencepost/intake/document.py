"""Nested data as it was written, whether in JSON or in Python."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..text import Text
from .place import Place
from .quoting import shortened

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Numeral:
    """A number as written, when it is not a plain integer."""

    text: str


class Repeating(dict[str, Any]):
    """An object in which some keys occur twice."""

    repeated: list[str]


@dataclass(frozen=True)
class Document:
    value: Any
    position: Callable[[Path], tuple[int, int]]
    """The line and column of a part, or of the nearest part that holds it."""

    def place(self, path: Path) -> Text | None:
        words = place_of(path)
        return words and Place(words.en, words.ko, *self.position(path))

    def under(self, key: str) -> Document:
        """The same value, as the only member of an object."""
        return Document({key: self.value}, lambda path: self.position(path[1:]))


def place_of(path: Path) -> Text | None:
    steps = (f"[{step}]" if isinstance(step, int) else f".{shortened(step)}" for step in path)
    return Text.same("".join(steps).removeprefix(".")) if path else None


def object_of(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    marked = Repeating(plain)
    marked.repeated = [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]
    return marked
