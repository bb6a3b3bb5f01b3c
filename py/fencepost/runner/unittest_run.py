"""Real unittest on the working folder, one test at a time. It starts far sooner than pytest."""

from __future__ import annotations

import io
import os
import sys
import unittest
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from . import gradescope_decorators
from .failures import Verdict


class _Buffer(io.StringIO):
    """Tests read it, as under `python -m unittest --buffer`. The learner sees it too."""

    def __init__(self, onward: Any) -> None:
        super().__init__()
        self.onward = onward

    def write(self, text: str) -> int:
        self.onward.write(text)
        return super().write(text)


class _Result(unittest.TestResult):
    _testRunEntered = True
    """So that a suite leaves its class set up."""

    def __init__(self) -> None:
        super().__init__()
        self.verdicts: list[Verdict] = []
        self.streams = sys.stdout, sys.stderr

    def startTest(self, test: object = None) -> None:
        sys.stdout, sys.stderr = map(_Buffer, self.streams)

    def addSuccess(self, test: object) -> None:
        self.verdicts.append(Verdict("passed"))

    def addError(self, test: object, error: Any) -> None:
        self.verdicts.append(Verdict("failed", error[1]))

    def addFailure(self, test: object, error: Any) -> None:
        self.addError(test, error)

    def addSubTest(self, test: object, subtest: object, error: Any) -> None:
        if error:
            self.addError(test, error)

    def addSkip(self, test: object, reason: str) -> None:
        self.verdicts.append(Verdict("skipped", unittest.SkipTest(reason)))


class UnittestRun:
    """It is used as `PytestRun` is, and its tests have the same names."""

    def __init__(self, paths: Sequence[str]) -> None:
        sys.path.insert(0, os.getcwd())
        sys.modules.update(gradescope_decorators.MODULES)
        self._result: Any = _Result()
        self._modules: dict[str, ModuleType | BaseException] = {}
        self._last = Verdict("failed")
        """A test whose class could not be set up gets no verdict of its own."""
        for path in paths:
            try:
                self._modules[path] = _imported(path)
            except BaseException as error:
                self._modules[path] = error

    def run(self, name: str, following: str | None = None) -> Verdict:
        path, owner, method = name.split("::")
        module, result = self._modules[path], self._result
        if isinstance(module, BaseException):
            return Verdict("failed", module)
        result.verdicts, result.streams = [], (sys.stdout, sys.stderr)
        suite: Any = unittest.TestSuite([getattr(module, owner)(method)])
        try:
            result.startTest()
            suite.run(result)
            if not (following or "").startswith(f"{path}::{owner}::"):
                suite._tearDownPreviousClass(None, result)
                result._previousTestClass = type("Done", (), {"__module__": module.__name__})
            if not (following or "").startswith(f"{path}::"):
                suite._handleModuleTearDown(result)
                result._previousTestClass = None
        finally:
            sys.stdout, sys.stderr = result.streams
        if result.verdicts:
            self._last = min(result.verdicts, key=lambda verdict: verdict.state == "passed")
        return self._last

    def close(self) -> None:
        """Undo what a class has set up, such as a patch of the library."""
        suite: Any = unittest.TestSuite()
        suite._tearDownPreviousClass(None, self._result)
        suite._handleModuleTearDown(self._result)


def _imported(path: str) -> ModuleType:
    """As a module of the packages that hold it."""
    place, name = os.path.split(os.path.abspath(path).removesuffix(".py"))
    while os.path.isfile(f"{place}/__init__.py"):
        place, package = os.path.split(place)
        name = f"{package}.{name}"
    if place not in sys.path:
        sys.path.insert(0, place)
    return import_module(name)
