"""What a call can answer, and where two answers first differ."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Raises:
    types: tuple[str, ...]
    """The exception's class, then its bases."""

    def __repr__(self) -> str:
        return f"raise {self.types[0]}"


@dataclass(frozen=True)
class Opaque:
    """Something that is not plain data. It equals no expected value."""

    description: str

    def __repr__(self) -> str:
        return f"<{self.description}>"


ANY = Opaque("ellipsis")
"""`...` in a known mistake's answer: anything may stand here."""
MISSING = Opaque("missing")
TOO_BIG = Opaque("too large or too deeply nested")


def decode(encoded: Any) -> Any:
    """The reverse of `runner.values.encode`. Malformed input raises."""
    if type(encoded) is not list:
        if type(encoded) is dict:
            raise ValueError("untagged")
        return encoded
    tag = encoded[0]
    if tag == "other":
        return Opaque(str(encoded[1]))
    if tag == "big":
        return TOO_BIG
    items = [decode(item) for item in encoded[1:]]
    if tag == "dict":
        return dict(zip(map(_hashable, items[::2]), items[1::2], strict=True))
    if tag == "set":
        return set(map(_hashable, items))
    return tuple(items) if tag == "tuple" else items


def _hashable(value: Any) -> Any:
    return frozenset(value) if type(value) is set else value


@dataclass(frozen=True)
class Difference:
    path: tuple[Any, ...]
    expected: Any
    actual: Any


@dataclass(frozen=True)
class Rules:
    """Lists and tuples are alike; other types are not, so `True`, `1.0` and `"1"` are not `1`."""

    missing_is_zero: bool = False
    inexact: bool = False
    """The exercise deals in floats, so whether a whole number came out as an int is chance."""

    def difference(self, expected: Any, actual: Any) -> Difference | None:
        kinds = {type(expected), type(actual)}
        if kinds == {dict}:
            absent = 0 if self.missing_is_zero else MISSING
            parts = [(k, expected.get(k, absent), actual.get(k, absent)) for k in expected | actual]
        elif kinds <= {list, tuple} and len(expected) == len(actual):
            parts = list(zip(range(len(expected)), expected, actual, strict=True))
        else:
            return None if self._alike(expected, actual) else Difference((), expected, actual)
        for key, wanted, got in parts:
            if type(wanted) is type(got) and type(got) in (int, str) and wanted == got:
                continue
            if found := self.difference(wanted, got):
                return Difference((key, *found.path), found.expected, found.actual)
        return None

    def _alike(self, expected: Any, actual: Any) -> bool:
        kind = type(expected)
        if kind is Raises:
            return type(actual) is Raises and expected.types[0] in actual.types
        if kind is Opaque:
            return bool(expected == ANY)
        if {kind, type(actual)} in ({float}, {int, float}) and (kind is float or self.inexact):
            return _close(expected, actual)
        return kind is type(actual) and expected == actual


def _close(one: float, other: float) -> bool:
    try:
        return math.isclose(one, other, abs_tol=1e-12) or (math.isnan(one) and math.isnan(other))
    except OverflowError:
        return False


def as_json(value: Any) -> Any:
    """How a result is written in JSON, which has no sets and only strings for keys."""
    if isinstance(value, dict):
        return {k if isinstance(k, str) else repr(k): as_json(item) for k, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(as_json, value), key=lambda item: (repr(type(item)), _order(item)))
    return [as_json(item) for item in value] if isinstance(value, list | tuple) else value


def _order(item: Any) -> Any:
    return item if isinstance(item, int | float | str) else repr(item)


def holds(value: Any, wanted: type | Opaque) -> bool:
    """Whether a value, at any depth, is `wanted` or of that type."""
    if type(value) is dict:
        return holds([*value, *value.values()], wanted)
    if type(value) in (list, tuple, set, frozenset):
        return any(holds(item, wanted) for item in value)
    return bool(type(value) is wanted or value == wanted)
