"""Any Python value as bounded JSON that keeps its type apart from the others."""

from __future__ import annotations

import re
from collections import OrderedDict, deque
from collections.abc import ItemsView, Iterator, KeysView, Mapping, ValuesView
from enum import Enum
from itertools import chain, islice
from typing import Any

MAX_ITEMS = 20_000
MAX_DEPTH = 50
MAX_INT_BITS = 400_000
MAX_YIELDED = 1_000
"""An endless generator is compared by this many items."""
_PLAIN = frozenset({str, bool, float, type(None)})
_TAGS: dict[type, str] = {list: "list", tuple: "tuple", dict: "dict", set: "set", frozenset: "set"}


class TooBig(Exception):
    pass


class ProgramOutput(str):
    """What a program printed, which is compared line by line."""

    status: int
    marks: list[Any]
    """As `Streams.marks`."""


def encode(value: object) -> Any:
    """Scalars stand as they are; anything else is a list that starts with its tag."""
    if type(value) in _PLAIN:
        return value
    try:
        return _encode(value, 0, [MAX_ITEMS])
    except TooBig:
        return ["big"]


def _encode(value: Any, depth: int, room: list[int]) -> Any:
    kind = type(value)
    if kind in _PLAIN:
        return value
    if kind is int:
        if value.bit_length() > MAX_INT_BITS:
            raise TooBig
        return value
    if depth > MAX_DEPTH:
        raise TooBig
    tag = _TAGS.get(kind) or _container_tag(value)
    if not tag:
        return _encode_other(value, depth, room)
    room[0] -= len(value)
    if room[0] < 0:
        raise TooBig
    encoded = [tag]
    if tag in ("dict", "ordered"):
        value = chain.from_iterable(value.items())
    for item in value:
        plain = type(item) is str or (type(item) is int and -999_999_999 < item < 999_999_999)
        encoded.append(item if plain else _encode(item, depth + 1, room))
    return encoded


def _container_tag(value: object) -> str | None:
    if isinstance(value, Mapping):
        return "ordered" if isinstance(value, OrderedDict) else "dict"
    return next((tag for kind, tag in _TAGS.items() if isinstance(value, kind)), None)


def _encode_other(value: Any, depth: int, room: list[int]) -> Any:
    if type(value) is ProgramOutput:
        return ["output", value, value.status, _encode(value.marks, depth, [MAX_ITEMS])]
    # A subclass (an enum member, say) counts as its plain value, whatever it overrides.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return _encode(int.__int__(value), depth, room)
    if isinstance(value, float):
        return float.__float__(value)
    if value is ...:
        return ["any"]
    name, content, text = _describe(value)
    return ["object", name[:80], _encode(content, depth + 1, room), text[:1000]]


def _describe(value: Any) -> tuple[str, Any, str]:
    """Its kind, what is compared of it, and how it reads if its content does not say."""
    kind = type(value)
    name = kind.__name__
    if isinstance(value, Iterator):
        return "generator", list(islice(value, MAX_YIELDED)), ""
    if isinstance(value, (range, deque, KeysView, ValuesView, ItemsView)):
        return name, list(islice(value, MAX_ITEMS + 1)), ""
    if isinstance(value, Enum):
        return name, value.name, f"{name}.{value.name}"
    if isinstance(value, type):
        return "class", value.__name__, value.__name__
    if fields := getattr(kind, "__dataclass_fields__", None):
        return name, {key: getattr(value, key) for key in fields if fields[key].compare}, ""
    if isinstance(value, complex):
        return name, [value.real, value.imag], repr(value)
    if kind.__module__ == "decimal" and name == "Decimal":
        return name, str(value.normalize() + 0), repr(value)
    if callable(value):
        return "function", None, "<function>"
    if any("__repr__" in vars(base) for base in kind.__mro__[:-1]):
        text = re.sub(r" at 0x[0-9a-f]+", "", repr(value))
        return name, text, text
    keys = getattr(value, "__dict__", None) or getattr(kind, "__slots__", ())
    return name, {key: getattr(value, key, None) for key in keys if not key.startswith("_")}, ""
