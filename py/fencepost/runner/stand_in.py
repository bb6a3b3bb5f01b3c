"""What a learner's tests get in a solution's place: only the results that the judge hands over.

Any other call skips the test, and is noted so that the judge can look it up.
"""

from __future__ import annotations

import builtins
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import redirect_stdout, suppress
from copy import deepcopy
from io import StringIO
from typing import Any, NoReturn
from unittest import SkipTest

from .notes import Notes
from .requests import Known

MAX_TYPED = 50


class StandIn:
    def __init__(
        self,
        notes: Notes,
        callees: Sequence[str],
        exceptions: Sequence[Sequence[str]],
        known: Mapping[str, Sequence[Any]],
    ) -> None:
        """Each exception is the name of its class, followed by those of its bases."""
        self._notes, self._known = notes, known
        self._names: dict[str, Any] = {"__getattr__": self._missing}
        for raised in exceptions:
            self._exception(raised)
        for callee in callees:
            self._define(callee)

    def fill(self, namespace: dict[str, Any], *, is_program: bool) -> None:
        namespace.update(self._names)
        if is_program and namespace.get("__name__") == "__main__":
            self._run_program()

    def _define(self, callee: str) -> None:
        function = self._function(callee)
        match callee.split("."):
            case [name]:
                self._names[name] = function
            case [name, member, *accessor]:
                kind = self._names.setdefault(name, type(name, (), {}))
                if accessor == ["fset"]:
                    setattr(kind, member, vars(kind)[member].setter(function))
                else:
                    setattr(kind, member, property(function) if accessor else function)

    def _function(self, callee: str) -> Callable[..., Any]:
        def function(*arguments: Any, **named: Any) -> Any:
            known = self._look_up(self._notes.add(callee, arguments, named))
            print(known.printed, end="")
            for argument, after in zip(arguments, known.arguments, strict=False):
                _change(getattr(argument, "__dict__", argument), after)
            if known.raised:
                raise self._exception(known.raised)(known.message)
            return known.result

        return function

    def _run_program(self) -> None:
        typed, prompts = list[str](), StringIO()
        with redirect_stdout(prompts), suppress(Exception):  # however the test ends the input
            while len(typed) < MAX_TYPED:
                typed.append(input("?"))
        known = self._look_up(self._notes.add_run(typed))
        sys.stdout.write(known.result if prompts.getvalue() else known.printed)

    def _look_up(self, code: str) -> Known:
        if code not in self._known:
            self._skip(code)
        return Known(*deepcopy(self._known[code]))

    def _missing(self, name: str) -> NoReturn:
        if name.startswith("_"):
            raise AttributeError(name)
        self._skip("")

    def _skip(self, code: str) -> NoReturn:
        self._notes.seen.setdefault("lacks", code)  # since the test may catch the exception
        raise SkipTest(code)

    def _exception(self, raised: Sequence[str]) -> Any:
        name, *bases = raised
        if hasattr(builtins, name):
            return getattr(builtins, name)
        return self._names.setdefault(name, type(name, (self._exception(bases),), {}))


def _change(value: object, after: Any) -> None:
    if isinstance(value, list):
        value[:] = after
    elif isinstance(value, dict | set):
        value.clear()
        value.update(after)
