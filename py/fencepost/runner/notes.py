"""Notes what a learner's test feeds the solution, so that the judge can repeat it by itself.

Each call stands alone. An object is noted by its class and its attributes at that moment, as in
`Account.withdraw(Account({'balance': 5}), 2)`, and a program's run as `run_program`.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext, suppress
from functools import wraps
from types import FunctionType
from typing import Any

from . import steps
from .loading import LoadedSolution
from .requests import UNCOUNTED

MAX_CALLS = 1_000
MAX_CHARACTERS = 200_000
"""Both are for one test."""


class Notes:
    def __init__(self, names: Collection[str], *, is_program: bool = False) -> None:
        """`names` are those that the exercise sets."""
        self._names, self._is_program = names, is_program
        self.seen: dict[str, Any] = {"calls": []}
        """In the test so far: its `calls` as code, the exceptions that `escaped` from the solution,
        whether it `pried`, and the first call for which a stand-in `lacks` the result."""
        self.callees: list[str] = []
        self.is_whole = True
        """Whether every call could be noted."""
        self._characters = 0
        self._classes: set[type] = set()
        self._is_inside = False

    def take(self) -> dict[str, Any]:
        seen, self.seen, self._characters = self.seen, {"calls": []}, 0
        return seen

    def watched(self, name: str, value: Any) -> Any:
        """One of the solution's names, as a test gets it."""
        if name not in self._names:
            is_a_way_in = self._is_program and isinstance(value, FunctionType)  # such as `main`
            return self._noting("", value) if is_a_way_in else value
        if not isinstance(value, type):
            return self._noting(name, value) if callable(value) else value
        if value not in self._classes:
            self._classes.add(value)
            self._watch_methods(name, value)
        return value

    def add(self, callee: str, arguments: Sequence[Any], named: Mapping[str, Any]) -> str:
        """Gives the call as code, or "" if it has none or there is no room for it."""
        code = ""
        if len(self.seen["calls"]) < MAX_CALLS and self._characters < MAX_CHARACTERS:
            with suppress(TypeError, RecursionError):
                given = [*map(self._argument, arguments)]
                given += [f"{key}={_literal(value)}" for key, value in named.items()]
                code = f"{callee}({', '.join(given)})"
        self._characters += len(code)
        if not code or self._characters > MAX_CHARACTERS:
            self.is_whole = False
            return ""
        self.seen["calls"].append(code)
        return code

    def add_run(self, typed: Sequence[object]) -> str:
        named = {"args": sys.argv[1:]} if sys.argv[1:] else {}
        return self.add("run_program", [*map(str, typed)], named)

    @contextmanager
    def program_run(self) -> Iterator[None]:
        typed, outer = list[str](), input

        def hear(*prompt: object) -> str:
            typed.append(outer(*prompt))
            return typed[-1]

        vars(builtins)["input"] = hear
        try:
            yield
        finally:
            vars(builtins)["input"] = outer
            self.add_run(typed)

    def _watch_methods(self, name: str, kind: type) -> None:
        own = (base for base in reversed(kind.__mro__) if base.__module__ == kind.__module__)
        for key, member in {key: each for base in own for key, each in vars(base).items()}.items():
            if key.startswith("_") and not key.endswith("__"):
                continue
            if isinstance(member, FunctionType):
                setattr(kind, key, self._noting(f"{name}.{key}", member))
            elif isinstance(member, property) and member.fget:
                getter = self._noting(f"{name}.{key}.fget", member.fget)
                setter = member.fset and self._noting(f"{name}.{key}.fset", member.fset)
                setattr(kind, key, property(getter, setter, member.fdel))

    def _noting(self, callee: str, function: Callable[..., Any]) -> Callable[..., Any]:
        """With no `callee`, a call counts as a run of the program."""
        self.callees.append(callee)

        @wraps(function)
        def noting(*arguments: Any, **named: Any) -> Any:
            if self._is_inside:
                return function(*arguments, **named)
            self._is_inside = True
            try:
                if callee:
                    self.add(callee, arguments, named)
                with nullcontext() if callee else self.program_run():
                    return function(*arguments, **named)
            finally:
                self._is_inside = False

        return noting

    def _argument(self, value: Any) -> str:
        kind = type(value).__name__
        return f"{kind}({_literal(vars(value))})" if kind in self._names else _literal(value)


def note_case(solution: LoadedSolution, lines: Sequence[str]) -> dict[str, Any]:
    solution.use()
    solution.load_again()
    solution.was_cut_off = True  # its classes are changed, so the next case loads it again
    notes = Notes(solution.request.names)
    names = {name: notes.watched(name, value) for name, value in solution.names().items()}
    steps.grant(UNCOUNTED)
    for line in (solution.request.helpers, *lines):
        with suppress(Exception):
            exec(line, names)
    return notes.seen | {"callees": notes.callees, "is_whole": notes.is_whole}


def _literal(value: Any) -> str:
    """Raises TypeError for a value that has none."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(k)}: {_literal(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list | range):
        return f"[{', '.join(map(_literal, value[:MAX_CHARACTERS]))}]"
    if isinstance(value, tuple):
        return f"({', '.join(map(_literal, value))}{',' * (len(value) == 1)})"
    if isinstance(value, set | frozenset):
        return "{" + ", ".join(map(_literal, value)) + "}" if value else "set()"
    if type(value) is float:
        return repr(value).replace("inf", "1e999")
    if value is None or type(value) in (bool, int, str, bytes, complex):
        return repr(value)
    raise TypeError(type(value))
