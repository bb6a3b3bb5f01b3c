"""Proves that a `while` loop never ends: it comes round with nothing changed that could end it.

Anything whose state cannot be read, such as an iterator or `random`, means that there is no proof.
"""

from __future__ import annotations

import math
from collections import deque
from contextlib import suppress
from opcode import opmap
from types import BuiltinFunctionType, CodeType, FrameType, FunctionType
from typing import Any

from . import steps
from .errors import own_file
from .loop_variables import bystanders, plain_loops

OVERTIME_STEPS = 1_000
MAX_PARTS = 3_000
"""Of the state that one look reads."""
MAX_PARTS_IN_ALL = 20_000
PARTS_FOR_A_LOOK = 200
"""What a look is charged beside the parts that it reads."""
_SCALARS = (int, float, str, bytes, bool, type(None), range)
_READS_THE_WORLD = {
    "input",
    "open",
    "id",
    "eval",
    "exec",
    "globals",
    "locals",
    "vars",
    "__import__",
}
_SUSPENDS = 0x20 | 0x80 | 0x200
"""The code flags of generators and coroutines, whose loops are ended from outside."""
_CLASS_PLUMBING = ("__dict__", "__weakref__", "__dataclass_fields__", "__dataclass_params__")


class _Unreadable(Exception):
    pass


class LoopWatch:
    """Lets a call that has used its steps go on for a while, and looks at its loops meanwhile."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._room = MAX_PARTS_IN_ALL
        self._seen: dict[tuple[FrameType, int], list[object]] = {}

    def __call__(self, frame: FrameType, target: int) -> None:
        if steps.used() > steps.granted() + OVERTIME_STEPS or self._room < 0:
            steps.stop("steps")
        if not target:
            return
        # An outer loop has gone round, and with it any iterator that it holds.
        self._seen = {k: v for k, v in self._seen.items() if k[0] is not frame or k[1] <= target}
        if _is_while(frame.f_code, target) and not frame.f_code.co_flags & _SUSPENDS:
            self._look(frame, self._seen.setdefault((frame, target), []))

    def _look(self, frame: FrameType, earlier: list[object]) -> None:
        reader = _State()
        with suppress(_Unreadable, RecursionError, ValueError):
            state = reader.of_frame(frame, self._bystanders(frame))
            if state in earlier:
                steps.stop("endless")
            earlier.append(state)
        self._room -= PARTS_FOR_A_LOOK + MAX_PARTS - reader.room

    def _bystanders(self, frame: FrameType) -> set[str]:
        line = frame.f_lineno if own_file(frame.f_code.co_filename) == "" else 0
        loops = plain_loops(self._source)
        around = (loop for loop in loops if loop.lineno <= line <= (loop.end_lineno or 0))
        outermost = next(around, None)
        return bystanders(outermost, frame.f_locals) if outermost else set()


def _is_while(code: CodeType, target: int) -> bool:
    while code.co_code[target] == opmap["EXTENDED_ARG"]:
        target += 2
    return code.co_code[target] != opmap["FOR_ITER"]


class _State:
    """All that a frame can reach, as plain data that can be compared."""

    def __init__(self) -> None:
        self._numbers: dict[int, int] = {}
        self.room = MAX_PARTS
        self._shared: set[str] = set()
        """The variables that the functions within reach can read or set."""

    def of_frame(self, frame: FrameType, ignored: set[str]) -> object:
        own = {} if frame.f_locals is frame.f_globals else dict(frame.f_locals)
        reached = self._globals(frame.f_code, frame.f_globals) | own
        simple = (*_SCALARS, list, tuple, dict)  # any other may run code that could do anything
        aside = {n: v for n, v in reached.items() if n in ignored and type(v) in simple}
        state = [(name, self._of(value)) for name, value in reached.items() if name not in aside]
        if ignored & self._shared or any(id(value) in self._numbers for value in aside.values()):
            state += [(name, self._of(value)) for name, value in aside.items()]
        return state

    def _globals(self, code: CodeType, space: dict[str, Any]) -> dict[str, Any]:
        if _READS_THE_WORLD & set(code.co_names):
            raise _Unreadable
        found = {name: space[name] for name in code.co_names if name in space}
        for constant in code.co_consts:
            if type(constant) is CodeType:
                found |= self._globals(constant, space)
        return found

    def _of(self, value: Any) -> object:
        kind = type(value)
        self.room -= 1
        if self.room < 0:
            raise _Unreadable
        if kind in _SCALARS:
            return kind, value
        if id(value) in self._numbers:
            return self._numbers[id(value)]
        self._numbers[id(value)] = len(self._numbers)
        return kind, [self._of(part) for part in self._parts(value)]

    def _parts(self, value: Any) -> list[Any]:
        kind = type(value)
        if kind in (list, tuple, set, frozenset, deque):
            return list(value)
        if kind is dict:
            return [*value, *value.values()]
        if value is math or (kind is BuiltinFunctionType and value.__self__ is math):
            return [value.__name__]
        if kind is FunctionType and own_file(value.__code__.co_filename) is not None:
            if _imports(value.__code__):
                raise _Unreadable
            cells = [cell.cell_contents for cell in value.__closure__ or ()]
            reached = self._globals(value.__code__, value.__globals__)
            self._shared.update(reached, value.__code__.co_freevars)
            own = [value.__defaults__, value.__kwdefaults__, vars(value)]
            return [id(value.__code__), *own, *cells, *reached.values()]
        if kind is type and _is_learners(value):
            members = (item for name, item in vars(value).items() if name not in _CLASS_PLUMBING)
            return [*members, *(base for base in value.__bases__ if base is not object)]
        if _is_learners(kind) and hasattr(value, "__dict__"):
            return [kind, vars(value)]
        raise _Unreadable


def _is_learners(kind: type) -> bool:
    return kind.__module__ in ("solution", "__main__")


def _imports(code: CodeType) -> bool:
    inner = (each for each in code.co_consts if type(each) is CodeType)
    return opmap["IMPORT_NAME"] in code.co_code[::2] or any(map(_imports, inner))
