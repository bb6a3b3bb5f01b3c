"""Values as short text for a recording. No code of the learner's runs, so looking changes nothing."""

from __future__ import annotations

import enum
from collections import deque
from collections.abc import Iterable, Iterator
from types import BuiltinFunctionType, FrameType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any

MAX_CHARACTERS = 400
MAX_DEPTH = 6
MAX_VARIABLES = 30
LEFT_OUT = "…"
"""Marks text that does not hold the whole value."""

_BRACKETS = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]", dict: "{}"}
_HEAP_TYPE = 1 << 9
_OWN_REPR_MODULES = ("datetime", "decimal", "fractions", "pathlib", "re")
_OWN_REPR_TYPES = (bool, type(None), float, complex, range, slice)


def variables(frame: FrameType) -> dict[str, str]:
    """A function's own, and then those of the file that it uses."""
    of_file = frame.f_globals
    if frame.f_code.co_name == "<module>":
        # Inside a comprehension, `f_locals` holds that comprehension's variables alone.
        found = {n: v for n, v in {**of_file, **frame.f_locals}.items() if _is_data(v)}
    else:
        found = dict(frame.f_locals)
        for name in frame.f_code.co_names:
            if name in of_file and _is_data(of_file[name]):
                found.setdefault(name, of_file[name])
    names = [name for name in found if name.isidentifier() and not name.startswith("__")]
    return {name: shown(found[name]) for name in names[:MAX_VARIABLES]}


def _is_data(value: object) -> bool:
    return not issubclass(type(value), (type, ModuleType, FunctionType, BuiltinFunctionType))


def shown(value: object, room: int = MAX_CHARACTERS) -> str:
    text = ""
    for piece in _pieces(value, 0):
        text += piece
        if len(text) > room:
            return text[:room] + LEFT_OUT
    return text


def _pieces(value: Any, depth: int) -> Iterator[str]:
    kind = type(value)
    if kind is str or kind is bytes or kind is bytearray:
        yield repr(value[: MAX_CHARACTERS + 1])
    elif kind is int:
        # Writing out a huge integer takes longer than the loop that made it.
        is_short = value.bit_length() < 3 * MAX_CHARACTERS
        yield repr(value) if is_short else f"int({LEFT_OUT})"
    elif kind in _OWN_REPR_TYPES or kind.__module__ in _OWN_REPR_MODULES:
        yield repr(value)
    elif depth > MAX_DEPTH:
        yield LEFT_OUT
    elif not _is_data(value):
        yield value.__name__
    elif issubclass(kind, enum.Enum):
        yield f"{kind.__name__}.{value._name_}"
    elif base := next((base for base in _BRACKETS if issubclass(kind, base)), None):
        yield from _container(value, base, depth + 1)
    else:
        yield f"{kind.__name__}("
        yield from _listed(_contents(value, depth + 1))
        yield ")"


def _container(value: Any, base: Any, depth: int) -> Iterator[str]:
    kind, size = type(value), base.__len__(value)
    if base in (set, frozenset) and not size:
        yield f"{kind.__name__}()"
        return
    is_named = kind not in (list, tuple, set, dict)
    opening, closing = _BRACKETS[base][0], _BRACKETS[base][1]
    yield f"{kind.__name__}({opening}" if is_named else opening
    if base is dict:
        pairs = dict.items(value)
        yield from _listed(_pair(_pieces(key, depth), ": ", item, depth) for key, item in pairs)
    else:
        yield from _listed(_pieces(item, depth) for item in base.__iter__(value))
    yield "," * (base is tuple and size == 1) + closing + ")" * is_named


def _contents(value: Any, depth: int) -> Iterator[Iterable[str]]:
    """An object of the learner's, by its attributes. Any other may hide its state."""
    kind = type(value)
    if issubclass(kind, BaseException):
        yield from (_pieces(argument, depth) for argument in value.args)
    elif _is_plain_class(kind):
        for name, item in _attributes(value):
            yield _pair([name], "=", item, depth)
        if not all(map(_is_plain_class, kind.__mro__[:-1])):
            yield LEFT_OUT
    else:
        yield LEFT_OUT


def _is_plain_class(kind: type) -> bool:
    """From the learner's file, or from an exercise's helpers, which run in no module."""
    is_written_in_python = kind.__flags__ & _HEAP_TYPE
    return bool(is_written_in_python) and kind.__module__ in ("solution", "__main__", "builtins")


def _attributes(value: Any) -> Iterator[tuple[str, Any]]:
    if type(value).__dictoffset__:
        yield from object.__getattribute__(value, "__dict__").items()
    for base in type(value).__mro__:
        for name, slot in vars(base).items():
            if type(slot) is MemberDescriptorType:
                try:
                    yield name, slot.__get__(value)
                except AttributeError:  # not set yet
                    continue


def _pair(key: Iterable[str], sign: str, item: Any, depth: int) -> Iterator[str]:
    yield from key
    yield sign
    yield from _pieces(item, depth)


def _listed(items: Iterable[Iterable[str]]) -> Iterator[str]:
    for index, pieces in enumerate(items):
        yield ", " * bool(index)
        yield from pieces
