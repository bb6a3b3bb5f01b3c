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


def difference(expected: Any, actual: Any, *, missing_is_zero: bool = False) -> Difference | None:
    """Lists and tuples are alike; other types are not, so `True`, `1.0` and `"1"` are not `1`."""
    kind = type(expected)
    if kind is dict and type(actual) is dict:
        absent = 0 if missing_is_zero else MISSING
        parts = [(k, expected.get(k, absent), actual.get(k, absent)) for k in expected | actual]
    elif kind in (list, tuple) and type(actual) in (list, tuple) and len(expected) == len(actual):
        parts = list(zip(range(len(expected)), expected, actual, strict=True))
    else:
        return None if _alike(expected, actual) else Difference((), expected, actual)
    for key, wanted, got in parts:
        if type(wanted) is type(got) and type(got) in (int, str) and wanted == got:
            continue
        if found := difference(wanted, got, missing_is_zero=missing_is_zero):
            return Difference((key, *found.path), found.expected, found.actual)
    return None


def _alike(expected: Any, actual: Any) -> bool:
    kind = type(expected)
    if kind is Raises:
        return type(actual) is Raises and expected.types[0] in actual.types
    if kind is Opaque:
        return bool(expected == ANY)
    if kind is float and type(actual) is float:
        both_nan = math.isnan(expected) and math.isnan(actual)
        return both_nan or math.isclose(expected, actual, abs_tol=1e-12)
    return (kind is type(actual) or (kind is float and type(actual) is int)) and expected == actual


def holds(value: Any, wanted: type | Opaque) -> bool:
    """Whether a value, at any depth, is `wanted` or of that type."""
    if type(value) is dict:
        return holds([*value, *value.values()], wanted)
    if type(value) in (list, tuple, set, frozenset):
        return any(holds(item, wanted) for item in value)
    return bool(type(value) is wanted or value == wanted)
