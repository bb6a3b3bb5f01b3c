"""One source file in the runner: as a module whose names cases use, or as a script."""

from __future__ import annotations

import ast
import builtins
import random
import re
import sys
from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import steps
from .errors import FILENAME, describe, learner_frames
from .streams import COMPARED_BYTES, SHOWN_BYTES, Streams, typed_line
from .values import ProgramOutput

_LIGHT_STEPS = 20_000
"""A file that takes more than this to load is not loaded again for each case."""
_PAUSE = re.compile(r"\s*input\([^()]*\)\s*(#.*)?")
_BUILTINS = vars(builtins)


class Program:
    def __init__(self, source: str, streams: Streams, tree: ast.Module | None = None) -> None:
        self.source, self._streams, self._tree = source, streams, tree
        self._whole = compile(tree or source, FILENAME, "exec", dont_inherit=True)
        self._is_random = "random" in source
        self._parts: list[CodeType] = []
        self._wanted: Sequence[str] = ()
        self._typed = ""
        self._heavy = self._counted = self.cut_off = False
        self._module: dict[str, Any] = {}

    def count_steps(self, counted: bool) -> None:
        if counted != self._counted:
            self._counted = counted
            for code in (self._whole, *self._parts):
                steps.count_in(code, counted=counted)

    def load(self, wanted: Sequence[str], typed: str, limit: int) -> dict[str, Any]:
        """Run the file. If it fails, run it again without the statements that do."""
        self._wanted, self._typed, self._parts = wanted, typed, [self._whole]
        self._module = self._new_module("solution", typed)
        try:
            exec(self._whole, self._module)
            sound = not steps.exhausted() and not self._overwrote_a_function()
        except BaseException:
            sound = False
        self._heavy = not limit or (sound and steps.used() > _LIGHT_STEPS)
        skipped = [] if sound else list(self._load_by_statement(limit))
        printed = self._streams.drain()
        self._streams.install()  # what a driver left unread must not answer a later `input()`
        own = (n for n, item in self._module.items() if _is_own(item))
        return printed | {
            "found": {name: _parameters(item) for name, item in self.names().items()},
            "names": [name[:80] for name in own][:50],
            "skipped": skipped[:20],
        }

    def start_case(self, limit: int, afresh: bool, compared: bool) -> dict[str, Any]:
        """The names that the case can use."""
        streams = self._streams
        if self._counted == (not limit):
            self.count_steps(bool(limit))
        # A call that was cut off may have left its work half done, so that is forgotten too.
        if self._wanted and (self.cut_off or (afresh and not self._heavy)):
            self._run_again()
        streams.out.room = COMPARED_BYTES if compared else SHOWN_BYTES
        streams.keyboard.empty_reads = 0
        steps.grant(limit)
        names = self.names()
        names["run_program"] = self.run_program
        return names

    def _run_again(self) -> None:
        steps.grant(0)
        self.cut_off = False
        self._module = self._new_module("solution", self._typed)
        for code in self._parts:
            try:
                exec(code, self._module)
            except (Exception, SystemExit):
                continue
        self._streams.drain()
        self._streams.install()

    def names(self) -> dict[str, Any]:
        return {name: self._module[name] for name in self._wanted if name in self._module}

    def run_script(self, typed: str = "") -> None:
        try:
            exec(self._whole, self._new_module("__main__", typed))
        except SystemExit:
            pass
        except EOFError as error:  # `input("Press Enter")` only keeps a window open
            lines = [
                re.split(r"\r\n?|\n", self.source)[line - 1]
                for line, _ in learner_frames(error)[-1:]
            ]
            if not (lines and _PAUSE.fullmatch(lines[0])):
                raise

    def run_program(self, *lines: object) -> str:
        out = self._streams.out
        self._streams.drain()
        out.room = COMPARED_BYTES
        self.run_script("".join(f"{line}\n" for line in lines))
        self._streams.flush()
        return ProgramOutput(out.take(with_tail=True))

    def _new_module(self, name: str, typed: str) -> dict[str, Any]:
        self._streams.install(typed)
        if self._is_random:
            random.seed(0)
        _BUILTINS["input"] = typed_line
        module = sys.modules[name] = ModuleType(name)
        module.__file__ = FILENAME
        return vars(module)

    def _overwrote_a_function(self) -> bool:
        """As `area = area(2, 3)` does."""
        defined = {code.co_name for code in self._whole.co_consts if type(code) is CodeType}
        return any(name in defined and not callable(item) for name, item in self.names().items())

    def _load_by_statement(self, limit: int) -> Iterator[dict[str, Any]]:
        self._streams.drain()
        self._module, self._parts = self._new_module("solution", self._typed), []
        for statement in (self._tree or ast.parse(self.source)).body:
            code = compile(ast.Module([statement], []), FILENAME, "exec", dont_inherit=True)
            steps.count_in(code, counted=self._counted)
            steps.grant(limit)
            keyboard, functions = self._streams.keyboard, self.names()
            keyboard.empty_reads, reads = 0, keyboard.reads
            failure: dict[str, Any] = {}
            try:
                exec(code, self._module)
            except SystemExit:
                pass
            except BaseException as error:
                failure = describe(error)
            lost = {n: f for n, f in functions.items() if callable(f) > callable(self._get(n))}
            self._module.update(lost)
            if not (lost or "runaway" in failure or steps.exhausted()):
                self._parts.append(code)
            if failure:
                typing = keyboard.reads > reads
                yield failure | {"binds": _bound_names(statement), "keyboard": typing}
        steps.grant(limit)

    def _get(self, name: str) -> object:
        return self._module.get(name)


def _is_own(item: object) -> bool:
    return callable(item) and getattr(item, "__module__", "") == "solution"


def _parameters(item: object) -> list[str]:
    if type(item) is not FunctionType:
        return []
    return list(item.__code__.co_varnames[: item.__code__.co_argcount])


def _bound_names(statement: ast.stmt) -> list[str]:
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.alias):
            names.append((node.asname or node.name).partition(".")[0])
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
    return names[:50]
