"""Runs a learner's tests with real pytest, on one solution after another.

They are collected once, unless the file uses the solution as it loads, or a test changes its data.
"""

from __future__ import annotations

import builtins
import random
import re
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from traceback import walk_tb
from typing import Any

from . import folder, steps
from .errors import MAX_MESSAGE
from .failures import Verdict, unwrapped
from .learners_file import CHECKING, LearnersFile
from .pytest_run import PytestRun, rewrite_asserts
from .requests import MAX_TESTS, LearnersTests, TryTest, unpack
from .streams import REAL_INPUT
from .veil import Veil

MODULE = "test_the_solution"
FILE = f"{MODULE}.py"
PATH = f"{folder.ROOT}/{FILE}"
_SKIPS = ("Skipped", "SkipTest")
Reply = dict[str, Any]


class LearnersRun:
    def __init__(self, request: LearnersTests, given: Mapping[str, bytes]) -> None:
        self._request, self._given = request, given
        self._veil = Veil(request)
        self._pytest: PytestRun | None = None
        self._module: dict[str, Any] = {}
        self._data: str | None = None
        """What the import made. None when the file must be collected again."""
        self._checks: dict[str, Reply] = {}
        self._loading: Reply = {}
        self._is_cut_off = True
        self._steps = 0
        vars(builtins)[CHECKING] = self._checking

    def try_test(self, request: TryTest) -> Reply:
        vars(builtins)["input"] = REAL_INPUT
        self._steps = request.steps
        with self._veil.drawn(noting=request.notes):
            if request.is_first or self._is_cut_off:
                self._start(request.solution)
            if not request.name:
                return self._loading | {"tests": self._names()[: MAX_TESTS + 1]}
            if request.name in self._checks:
                return self._checks[request.name]
            if self._loading["state"] != "passed":
                return self._loading
            return self._run(request)

    @cached_property
    def _file(self) -> LearnersFile:
        request = self._request
        modules = re.findall(
            r"\w+", " ".join([*request.aliases, *request.paths]).replace(".py", "")
        )
        return LearnersFile(
            request.source,
            PATH,
            {*modules, *request.names},
            lambda t: rewrite_asserts(t, request.source),
        )

    def _start(self, solution: str) -> None:
        files = self._veil.use(unpack(solution))
        self._grant("")
        if self._pytest:
            self._pytest.tear_down()
        folder.take_imports()
        folder.reset({**self._given, **files, FILE: self._request.source.encode(errors="replace")})
        sys.argv = [self._request.main]
        try:
            is_as_collected = self._data is not None and self._data == self._data_now()
            verdict = self._import() if is_as_collected else self._collect()
        except BaseException as error:
            verdict = Verdict("failed", error)
        if verdict.state != "passed":
            self._data = None
        self._loading, self._is_cut_off = self._reply(verdict), False

    def _import(self) -> Verdict:
        """The tests that were collected get the new solution."""
        exec(self._file.imports, vars(sys.modules.setdefault(MODULE, self._imported)))
        return Verdict("passed")

    def _collect(self) -> Verdict:
        self._checks = {}
        if self._pytest:
            self._pytest.collect([FILE])
        else:
            compiled, uses_logging = {PATH: self._file.code}, "caplog" in self._request.source
            self._pytest = PytestRun([FILE], compiled, uses_logging=uses_logging)
        if self._pytest.uncollected:
            return next(iter(self._pytest.uncollected.values()))
        self._imported = sys.modules[MODULE]
        self._module = dict(vars(self._imported))
        self._data = None if self._file.uses_solution_early else self._data_now()
        return Verdict("passed")

    def _data_now(self) -> str:
        """The file's variables, those of its classes, and the parameters of its tests."""
        if not (self._pytest and self._module):
            return ""
        own = vars(self._imported)
        classes = [vars(c) for c in own.values() if type(c) is type and c.__module__ == MODULE]
        values = [v for names in (own, *classes) for n, v in names.items() if _is_data(n, v)]
        specs = (getattr(item, "callspec", None) for item in self._pytest.items.values())
        return repr([values, [spec.params for spec in specs if spec]])

    def _names(self) -> list[str]:
        items = self._pytest.items if self._pytest else ()
        return [*self._checks, *(name.removeprefix(f"{FILE}::") for name in items)]

    def _run(self, request: TryTest) -> Reply:
        assert self._pytest
        self._grant(request.name)
        self._is_cut_off = True
        verdict = self._pytest.run(f"{FILE}::{request.name}", f"{FILE}::{request.following}")
        self._is_cut_off = bool(steps.stopped()) or isinstance(verdict.error, MemoryError)
        item = self._pytest.items.get(f"{FILE}::{request.name}")
        line = (item.location[1] or 0) + 1 if item and request.notes else 0
        return self._reply(verdict, line)

    @contextmanager
    def _checking(self, line: int) -> Iterator[None]:
        """A check that fails costs only itself. The calls outside checks belong to the file."""
        of_the_file, used = self._veil.notes.take(), steps.used()
        self._grant(str(line))
        verdict = Verdict("passed")
        try:
            yield
        except BaseException as error:
            verdict = Verdict("skipped" if type(error).__name__ in _SKIPS else "failed", error)
        self._checks[str(line)] = self._reply(verdict, line)
        self._veil.notes.seen = of_the_file
        steps.grant(max(self._steps - used, 1))

    def _grant(self, name: str) -> None:
        random.seed(name)
        steps.grant(self._steps)

    def _reply(self, verdict: Verdict, line: int = 0) -> Reply:
        reply = self._veil.notes.take() | {
            "state": verdict.state,
            "line": line,
            "steps": steps.used(),
        }
        error = verdict.error and unwrapped(verdict.error)
        if "lacks" in reply:
            return reply | {"state": "skipped"}
        if steps.stopped() or isinstance(error, steps.Runaway | MemoryError):
            return reply | {"state": "runaway"}
        if error is None or verdict.state != "failed":
            return reply
        own = [n for frame, n in walk_tb(error.__traceback__) if frame.f_code.co_filename == PATH]
        if isinstance(error, SyntaxError) and error.filename == PATH:
            return reply | {"line": error.lineno or 1, "message": f"SyntaxError: {error.msg}"}
        kind = "" if isinstance(error, AssertionError) else f"{type(error).__name__}: "
        return reply | {"line": (*own, line)[0], "message": f"{kind}{error}"[:MAX_MESSAGE]}


def _is_data(name: str, value: object) -> bool:
    return not (name.startswith("__") or callable(value) or isinstance(value, type(sys)))
