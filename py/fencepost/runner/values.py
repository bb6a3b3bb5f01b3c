"""Return values as bounded JSON that keeps their types apart."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

MAX_ITEMS = 20_000
MAX_DEPTH = 50
MAX_INT_BITS = 400_000


class TooBig(Exception):
    pass


def encode(value: object) -> Any:
    """Scalars stand as they are; anything else is a list that starts with its tag."""
    return _encode(value, 0, [MAX_ITEMS])


def _encode(value: Any, depth: int, room: list[int]) -> Any:
    kind = type(value)
    if kind is str or value is None or kind is bool or kind is float:
        return value
    if kind is int:
        if value.bit_length() > MAX_INT_BITS:
            raise TooBig
        return value
    if isinstance(value, (dict, tuple, list, set, frozenset, Mapping)):
        room[0] -= len(value)
        if room[0] < 0 or depth > MAX_DEPTH:
            raise TooBig
        if isinstance(value, (tuple, list)):
            tag, items = "tuple" if isinstance(value, tuple) else "list", value
        elif isinstance(value, (set, frozenset)):
            tag, items = "set", list(value)
        else:
            tag, items = "dict", [part for pair in value.items() for part in pair]
        return [tag, *[i if type(i) is str else _encode(i, depth + 1, room) for i in items]]
    # A subclass (an enum member, say) counts as its plain value, whatever it overrides.
    if isinstance(value, str):
        return str.__str__(value)
    if isinstance(value, int):
        return _encode(int.__int__(value), depth, room)
    if isinstance(value, float):
        return float.__float__(value)
    return ["other", kind.__name__[:80]]
