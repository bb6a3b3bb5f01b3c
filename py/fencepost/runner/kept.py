"""`run_test`, with which a case runs one of a teacher's own tests on the solution.

Tests that are asked for in their order share one run, as they do for the teacher.
"""

from __future__ import annotations

import builtins
import os
import random
import signal
import sys
from ast import PyCF_ONLY_AST
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from types import CodeType
from typing import TYPE_CHECKING, Any

from . import folder, steps
from .failures import Verdict, failure_of
from .requests import unpack
from .solution import CompiledSolution, SourceFile
from .streams import REAL_INPUT

if TYPE_CHECKING:
    from .pytest_run import PytestRun
    from .unittest_run import UnittestRun

compiled: dict[str, dict[str, CodeType]] = {}
"""For each `Tests.packed`, its files' code by path. Compiling takes longer than most tests."""


class KeptTests:
    """The tests, on one solution. They have the working folder until `close`."""

    def __init__(self, packed: str, solution: CompiledSolution, given: Mapping[str, bytes]) -> None:
        self.packed, self.solution = packed, solution
        self.names: list[str]
        files, self.names, self._run_in, self._run_by = unpack(packed)
        self._files: dict[str, bytes] = {**given, **files}
        self._sets_seed = self._mentions(b"seed(")
        self._compiled = compiled.setdefault(packed, {})
        self._run: PytestRun | UnittestRun | None = None
        self._done: list[str] = []
        self._builtins: dict[str, Any] = {}

    def run_test(self, name: str, after: Sequence[str] = (), calls: object = ()) -> bool:
        """Raises unless it passes. It needs what the tests that it comes `after` leave behind.

        `calls` is for the judge, which varies them to find a small failing input.
        """
        later = self.names[self.names.index(name) :] if name in self.names else [name]
        if not set(later).isdisjoint(self._done):
            self.close()
        self.start(*after, name)
        for earlier in after:
            if earlier not in self._done:
                self.verdict(earlier)
        verdict = self.verdict(name)
        if verdict.state != "passed":
            raise failure_of(verdict, name.partition("::")[0])
        return True

    def verdict(self, name: str) -> Verdict:
        following = self.names[self.names.index(name) + 1 :] if name in self.names else []
        run = self.start()
        self._done.append(name)
        if not self._sets_seed:  # so that a test is the same when it runs alone
            random.seed(name)
        with self._with_the_solutions_code():
            verdict = run.run(name, next(iter(following), None))
        if steps.stopped() or isinstance(verdict.error, steps.Runaway | MemoryError):
            self._done += self.names  # its work is half done, so the next test gets a new run
        return verdict

    def start(self, *more: str) -> PytestRun | UnittestRun:
        """Lay out the folder and collect the tests, unless that is done."""
        if self._run is None:
            own = {
                p: data for p, data in self.solution.files.items() if not p.endswith("conftest.py")
            }
            for path in own:  # as other cases loaded it
                sys.modules.pop(path.removesuffix(".py").replace("/", "."), None)
            folder.reset(own | self._files)
            sys.argv = [self.solution.main.path]
            os.chdir(self._run_in)
            random.seed(0)
            self._builtins = dict(vars(builtins))
            vars(builtins)["input"] = REAL_INPUT
            vars(signal)["alarm"] = lambda seconds: 0  # a test's timeout: the exercise has its own
            paths = dict.fromkeys(name.partition("::")[0] for name in (*self.names, *more))
            with self._with_the_solutions_code():
                self._run = self._new_run(list(paths))
        return self._run

    def close(self) -> None:
        run, self._run, self._done = self._run, None, []
        if run is not None:
            run.close()
        vars(builtins).update(self._builtins)
        folder.reset({})

    def _new_run(self, paths: list[str]) -> PytestRun | UnittestRun:
        if self._run_by == "unittest":
            from .unittest_run import UnittestRun

            return UnittestRun(paths)
        from .pytest_run import PytestRun

        return PytestRun(paths, self._compiled, uses_logging=self._mentions(b"caplog"))

    def _mentions(self, word: bytes) -> bool:
        return any(word in data for path, data in self._files.items() if path.endswith(".py"))

    @contextmanager
    def _with_the_solutions_code(self) -> Iterator[None]:
        """`import`, `runpy` and `subprocess` all compile the solution, and so get its counted code."""
        own, usual = self.solution.files.keys() - self._files.keys(), compile

        def compile_once(source: Any, filename: Any, mode: str, *rest: Any, **named: Any) -> Any:
            place = os.path.abspath(os.fsdecode(filename))
            path = place.removeprefix(f"{folder.ROOT}/")
            wants_code = not (rest[0] if rest else named.get("flags", 0)) & PyCF_ONLY_AST
            if wants_code and path in own and isinstance(source, str | bytes):
                with _compiling_by(usual):  # a module's first import compiles it
                    return self.solution.code_of(path)
            if not (wants_code and source == self._files.get(path)):
                return usual(source, filename, mode, *rest, **named)
            if place not in self._compiled:
                self._compiled[place] = usual(source, filename, mode, *rest, **named)
            return self._compiled[place]

        with _compiling_by(compile_once), self.solution.files_run_by(SourceFile.run):
            yield


@contextmanager
def _compiling_by(compiler: object) -> Iterator[None]:
    outer, vars(builtins)["compile"] = compile, compiler
    try:
        yield
    finally:
        vars(builtins)["compile"] = outer
