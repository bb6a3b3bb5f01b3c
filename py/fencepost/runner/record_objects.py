"""The variables of one moment, with all the names of one list or object together."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from types import FrameType
from typing import Any

from .record_values import attributes, is_data, is_own_class, is_own_object, shown

MAX_VARIABLES = 30
MAX_NAMES = 6
MAX_PARTS = 150
"""How many items and attributes are searched for a second name."""
KEY_CHARACTERS = 30
FILE = "<module>"
"""Python's name for the code outside every function."""

Name = tuple[str, str]
"""As Python would write it, and the caller that it belongs to. That is empty for the running code."""

_CHANGEABLE = (list, dict, set, deque, bytearray)
_MADE_BY_PYTHON = ("_abc_impl", "_fields", "_field_defaults", "_is_protocol")


def variables(
    frames: Iterable[FrameType], callers: Iterable[tuple[str, FrameType]]
) -> list[tuple[list[Name], str]]:
    """Each value that those frames can see, after its names."""
    in_sight = {name: value for frame in frames for name, value in _in_sight(frame).items()}
    survey = _Survey(in_sight)
    for caller, frame in callers:
        survey.add_names(caller, frame.f_locals)
    rows = [*survey.rows, *survey.shared_parts()]
    return [(names[:MAX_NAMES], shown(value)) for names, value in rows[:MAX_VARIABLES]]


def _in_sight(frame: FrameType) -> dict[str, Any]:
    """A function's own variables, and then the data and classes of the file that it uses."""
    of_file = frame.f_globals
    if frame.f_code.co_name == FILE:
        # Inside a comprehension, `f_locals` holds that comprehension's variables alone.
        own, used = {}, {**of_file, **frame.f_locals}
    else:
        own = dict(frame.f_locals)
        used = {n: of_file[n] for n in frame.f_code.co_names if n in of_file and n not in own}
    found = own | {n: value for n, value in used.items() if is_data(value) or is_own_class(value)}
    return {n: value for n, value in found.items() if n.isidentifier() and not n.startswith("__")}


class _Survey:
    """Follows the variables into their items and attributes, nearest first."""

    def __init__(self, in_sight: Mapping[str, Any]) -> None:
        self.rows: list[tuple[list[Name], Any]] = []
        """For the variables and the class attributes."""
        self._objects: dict[int, tuple[list[Name], Any]] = {}
        self._parts: list[tuple[list[Name], Any]] = []
        self._classes: set[int] = set()
        self._unopened: deque[tuple[str, Any]] = deque()
        for name, value in in_sight.items():
            if not (is_own_class(value) and value.__name__ == name):
                self._meet(name, value, self.rows)
        for value in in_sight.values():
            self._meet_class(value if is_own_class(value) else type(value))
        for name, value in islice(self._all_parts(), MAX_PARTS):
            if _has_parts(value):
                self._meet(name, value, self._parts)

    def add_names(self, caller: str, names: Mapping[str, Any]) -> None:
        """What a caller calls the objects that are in sight."""
        for name, value in names.items():
            if id(value) in self._objects and name.isidentifier() and not name.startswith("_"):
                known = self._objects[id(value)][0]
                if all(name != other for other, _ in known):
                    known.append((name, caller))

    def shared_parts(self) -> list[tuple[list[Name], Any]]:
        """What no variable names, though two ways lead to it, as in `[[0]] * 2`."""
        return [(names, value) for names, value in self._parts if len(names) > 1]

    def _meet(self, name: str, value: Any, rows: list[tuple[list[Name], Any]]) -> None:
        if id(value) in self._objects:
            self._objects[id(value)][0].append((name, ""))
            return
        rows.append(([(name, "")], value))
        self._unopened.append((name, value))
        # Python shares equal numbers and texts as it likes, and nothing can come of that.
        if _is_changeable(value):
            self._objects[id(value)] = rows[-1]

    def _meet_class(self, kind: type) -> None:
        for base in kind.__mro__ if is_own_class(kind) else ():
            if id(base) not in self._classes:
                self._classes.add(id(base))
                for name, value in _class_attributes(base).items():
                    self._meet(f"{base.__name__}.{name}", value, self.rows)

    def _all_parts(self) -> Iterator[tuple[str, Any]]:
        while self._unopened:
            name, value = self._unopened.popleft()
            if is_own_object(value):
                self._meet_class(type(value))
            yield from _parts(name, value)


def _is_changeable(value: object) -> bool:
    return issubclass(type(value), _CHANGEABLE) or is_own_object(value)


def _has_parts(value: object) -> bool:
    return type(value) is tuple or _is_changeable(value)


def _parts(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    kind = type(value)
    if kind in (list, tuple, deque):
        yield from ((f"{name}[{index}]", item) for index, item in enumerate(value))
    elif issubclass(kind, dict):
        pairs = islice(dict.items(value), MAX_PARTS)
        yield from ((f"{name}[{shown(k, KEY_CHARACTERS)}]", v) for k, v in pairs if _has_parts(v))
    elif is_own_object(value):
        found: dict[str, Any] = {}
        for base in reversed(kind.__mro__):
            found |= _class_attributes(base)
        found.update(attributes(value))
        yield from ((f"{name}.{attribute}", item) for attribute, item in found.items())


def _class_attributes(kind: type) -> dict[str, Any]:
    """Its data, without its methods and properties."""
    return {
        name: value
        for name, value in (vars(kind).items() if is_own_class(kind) else ())
        if not name.startswith("__") and name not in _MADE_BY_PYTHON
        if is_data(value) and not hasattr(type(value), "__get__")
    }
