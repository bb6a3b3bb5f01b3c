"""Values as short text for a recording. No code of the learner's runs, so looking changes nothing."""

from __future__ import annotations

import enum
import sys
import weakref
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from types import BuiltinFunctionType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

MAX_CHARACTERS = 400
MAX_DEPTH = 6
LEFT_OUT = "…"
"""Marks text that does not hold the whole value."""

_BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}
_WRITTEN_IN_PYTHON = 1 << 9
_OWN_REPR_MODULES = ("datetime", "decimal", "fractions", "pathlib", "re")
_OWN_REPR_TYPES = (bool, type(None), float, complex, range, slice)


_met: dict[int, tuple[Callable[[], object], int]] = {}
"""By address: a way to tell whether that object still lives, and its number."""
_counts: Counter[str] = Counter()


def is_data(value: object) -> bool:
    return not issubclass(type(value), (type, ModuleType, FunctionType, BuiltinFunctionType))


def is_own_class(value: Any) -> bool:
    """The learner's or the exercise's. An exercise's helpers run in no module."""
    if not issubclass(type(value), type) or not value.__flags__ & _WRITTEN_IN_PYTHON:
        return False
    package = str(value.__module__).partition(".")[0]
    is_own = package == "builtins" or package not in sys.stdlib_module_names
    return is_own and not issubclass(value, enum.Enum)


def is_own_object(value: object) -> bool:
    return is_own_class(type(value)) and not issubclass(type(value), (tuple, BaseException))


def label(value: object) -> str:
    """As `Cart#2`, which tells an object from its equals for as long as it lives."""
    name = type(value).__name__
    if id(value) not in _met or _met[id(value)][0]() is not value:
        _counts[name] += 1
        # A weak reference, where there can be one, does not put off the object's `__del__`.
        alive = weakref.ref(value) if type(value).__weakrefoffset__ else lambda: value
        _met[id(value)] = alive, _counts[name]
    return f"{name}#{_met[id(value)][1]}"


def shown(value: object, room: int = MAX_CHARACTERS) -> str:
    text = ""
    for piece in _pieces(value, ()):
        text += piece
        if len(text) > room:
            return text[:room] + LEFT_OUT
    return text


def _pieces(value: Any, within: tuple[int, ...]) -> Iterator[str]:
    """`within` has the addresses of the values that hold this one."""
    kind = type(value)
    if kind is str or kind is bytes or kind is bytearray:
        yield repr(value[: MAX_CHARACTERS + 1])
    elif kind is int:
        # Writing out a huge integer takes longer than the loop that made it.
        is_short = value.bit_length() < 3 * MAX_CHARACTERS
        yield repr(value) if is_short else f"int({LEFT_OUT})"
    elif kind in _OWN_REPR_TYPES or kind.__module__ in _OWN_REPR_MODULES:
        yield repr(value)
    elif len(within) > MAX_DEPTH or id(value) in within:
        yield label(value) + f"({LEFT_OUT})" if is_own_object(value) else LEFT_OUT
    elif not is_data(value):
        yield value.__name__
    elif issubclass(kind, enum.Enum):
        yield f"{kind.__name__}.{value._name_}"
    elif base := next((base for base in _BRACKETS if issubclass(kind, base)), None):
        yield from _container(value, base, (*within, id(value)))
    else:
        yield f"{label(value) if is_own_object(value) else kind.__name__}("
        yield from _listed(_contents(value, (*within, id(value))))
        yield ")"


def _container(value: Any, base: Any, within: tuple[int, ...]) -> Iterator[str]:
    kind, size = type(value), base.__len__(value)
    if base in (set, frozenset) and not size:
        yield f"{kind.__name__}()"
        return
    is_named = kind not in (list, tuple, set, dict)
    opening, closing = _BRACKETS[base][0], _BRACKETS[base][1]
    yield f"{kind.__name__}({opening}" if is_named else opening
    if base is dict:
        pairs = dict.items(value)
        yield from _listed(_pair(_pieces(key, within), ": ", item, within) for key, item in pairs)
    else:
        yield from _listed(_pieces(item, within) for item in base.__iter__(value))
    yield "," * (base is tuple and size == 1) + closing + ")" * is_named


def _contents(value: Any, within: tuple[int, ...]) -> Iterator[Iterable[str]]:
    """An object of the learner's, by its attributes. Any other may hide its state."""
    kind = type(value)
    if issubclass(kind, BaseException):
        yield from (_pieces(argument, within) for argument in value.args)
    elif is_own_class(kind):
        for name, item in attributes(value):
            yield _pair([name], "=", item, within)
        if not all(map(is_own_class, kind.__mro__[:-1])):
            yield LEFT_OUT
    else:
        yield LEFT_OUT


def attributes(value: Any) -> Iterator[tuple[str, Any]]:
    if type(value).__dictoffset__:
        yield from object.__getattribute__(value, "__dict__").items()
    for base in type(value).__mro__:
        for name, slot in vars(base).items():
            if type(slot) is MemberDescriptorType:
                try:
                    yield name, slot.__get__(value)
                except AttributeError:  # not set yet
                    continue


def _pair(key: Iterable[str], sign: str, item: Any, within: tuple[int, ...]) -> Iterator[str]:
    yield from key
    yield sign
    yield from _pieces(item, within)


def _listed(items: Iterable[Iterable[str]]) -> Iterator[str]:
    for index, pieces in enumerate(items):
        yield ", " * bool(index)
        yield from pieces
