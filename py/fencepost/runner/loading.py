"""Loads a solution as a module, so that a statement that fails costs only what needs it.

The whole file runs first. Only if that fails does it run one statement at a time.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator
from contextlib import suppress
from types import CodeType, FunctionType
from typing import Any

from . import folder, steps
from .case_folder import CaseFolder
from .endless import LoopWatch
from .errors import describe
from .imports import bound_names, single_imports
from .requests import UNCOUNTED, Load
from .solution import CompiledSolution, Namespace, SourceFile
from .streams import Streams

MAX_SKIPPED = 50


class LoadedSolution(CompiledSolution):
    def __init__(self, request: Load, streams: Streams, case_folder: CaseFolder) -> None:
        super().__init__(request, streams, case_folder.given)
        self._case_folder, self._run_file = case_folder, _run_without_try_outs
        self.writes_files = False
        """While it loads. Each case then needs a load of its own, as its folder is new."""
        self.was_cut_off = False
        """Whether its last call may have left its work half done."""
        self.helpers = request.helpers
        self._provided = {
            "run_program": self.run_program,
            "given_file": case_folder.given_file,
            "__package__": self.package,
            "__builtins__": vars(builtins),
        }
        self.case_names: Namespace = self._provided
        """All that a case can use."""
        self._module: Namespace = {}
        self._kept: dict[SourceFile, list[tuple[CodeType, bool]]] = {}
        """For a file that runs in parts: each that worked, and whether it is unhurried."""
        self._skipped: list[dict[str, Any]] = []
        self._begun: list[str] = []
        """The ids of the statements, in the order in which their turn came."""

    def load(self) -> dict[str, Any]:
        request = self.request
        in_parts = request.left_out or request.unhurried or request.stop_after is not None
        if in_parts or not self._load_whole():
            self.streams.drain()
            self._case_folder.reset(self.files)
            self._module = self.import_main(self._run_by_statement)
        self._add_missing_imports()
        self.case_names = self.names() | self._provided
        self.writes_files = bool(folder.written())
        printed = self.streams.drain()
        self.streams.install()  # what a driver left unread must not answer a later `input()`
        own = (name for name, item in self._module.items() if self._is_own(item))
        return printed | {
            "found": {name: _parameters(item) for name, item in self.names().items()},
            "names": [name[:80] for name in own][:50],
            "skipped": self._skipped[:MAX_SKIPPED],
            "next": self._begun[request.stop_after or 0 :][:1],
        }

    def load_again(self) -> None:
        """As it was first loaded, so with no limit and with nothing to report."""
        steps.grant(UNCOUNTED)
        self._module.clear()  # its functions keep it alive, and it may hold all the memory
        self._module = self.import_main(self._run_kept)
        self.case_names = self.names() | self._provided
        self.streams.drain()
        self.streams.install()

    def names(self) -> Namespace:
        """Those that the cases take from the solution."""
        return {name: self._module[name] for name in self.request.names if name in self._module}

    def _load_whole(self) -> bool:
        self._case_folder.reset(self.files)
        steps.grant(self.request.steps)
        try:
            self._module = self.import_main(self._run_whole)
        except BaseException:
            return False
        functions = {code.co_name for code in _inner_code(self.main.code)}
        overwritten = any(n in functions and not callable(f) for n, f in self.names().items())
        return not (overwritten or steps.stopped() or folder.written())

    def _run_whole(self, file: SourceFile, namespace: Namespace) -> None:
        try:
            file.run(namespace)
        except MemoryError:
            namespace.clear()
            raise

    def _run_kept(self, file: SourceFile, namespace: Namespace) -> None:
        for code, unhurried in self._kept.get(file, [(file.code, False)]):
            with suppress(Exception, SystemExit):
                self._execute(code, namespace, unhurried)

    def _run_by_statement(self, file: SourceFile, namespace: Namespace) -> None:
        request, self._kept[file] = self.request, []
        if file is self.main:
            self._module = namespace
        for number, (statement, code) in enumerate(file.statements):
            id = f"{file.path}:{number}"
            if id in request.left_out:
                self._skip(id, statement, {"runaway": "time", "frames": [file.frame(statement)]})
                continue
            self._begun.append(id)
            if request.stop_after is None or len(self._begun) <= request.stop_after:
                self._run_statement(id, statement, code, file, namespace)
        steps.grant(request.steps)  # the statement that imported this file goes on

    def _run_statement(
        self, id: str, statement: ast.stmt, code: CodeType, file: SourceFile, namespace: Namespace
    ) -> None:
        unhurried = id in self.request.unhurried
        keyboard, before, files = self.streams.keyboard, self.names(), folder.written()
        keyboard.empty_reads, reads = 0, keyboard.reads
        steps.grant(self.request.steps, LoopWatch(self.main.source))
        failure: dict[str, Any] = {}
        try:
            self._execute(code, namespace, unhurried)
        except SystemExit:
            pass
        except MemoryError:  # what it has made so far leaves no room for the other statements
            namespace.clear()
            raise
        except BaseException as error:
            failure = describe(error)
        if steps.stopped():
            failure = {"runaway": steps.stopped(), "frames": failure.get("frames", ())}
        # As by `area = area(2, 3)`.
        lost = {n: f for n, f in before.items() if callable(f) > callable(self._module.get(n))}
        self._module.update(lost)
        # A line that tries a function out must not leave its files to the cases.
        spoils_files = not before.keys().isdisjoint(code.co_names) and folder.written() != files
        if not (lost or spoils_files or "runaway" in failure):
            self._kept[file].append((code, unhurried))
        # A slow try-out line is no fault, and not worth the wait.
        if failure and not (failure.get("runaway") == "steps" and _is_try_out(statement)):
            self._skip(id, statement, failure | {"keyboard": keyboard.reads > reads})

    def _skip(self, id: str, statement: ast.stmt, failure: dict[str, Any]) -> None:
        self._skipped.append(failure | {"id": id, "binds": bound_names(statement)[:50]})

    def _execute(self, code: CodeType, namespace: Namespace, unhurried: bool) -> None:
        counted = self.counted
        self.count_steps(counted and not unhurried)
        try:
            exec(code, namespace)
        finally:
            self.count_steps(counted)

    def _add_missing_imports(self) -> None:
        """Those that a function needs, and that stand in a failed line or under `if __name__`."""
        main = self.main
        used = {name for code in _inner_code(main.code) for name in code.co_names}
        missing = used.difference(self._module, vars(builtins))
        guarded = "__name__" in main.code.co_names
        if not (missing and (guarded or self._skipped) and self.request.stop_after is None):
            return
        for statement in single_imports(ast.parse(main.source)):
            if bound_names(statement)[0] in (*missing, "*"):
                self._add_import(main.compile(ast.Module([statement], [])))

    def _add_import(self, code: CodeType) -> None:
        steps.grant(self.request.steps)
        before = dict(self._module)
        with suppress(Exception, SystemExit, steps.Runaway):
            exec(code, self._module)
        if len(self._module) > len(before):
            self._module.update(before)
            # First, so that `import *` takes no name from the file.
            parts = self._kept.get(self.main, [(self.main.code, False)])
            self._kept[self.main] = [(code, False), *parts]

    def _is_own(self, item: object) -> bool:
        return callable(item) and getattr(item, "__module__", "") == self._name


def _run_without_try_outs(file: SourceFile, namespace: Namespace) -> None:
    """For a module that is first imported during a case, when nobody types."""
    for statement, code in file.statements:
        is_needless = _is_try_out(statement)
        with suppress(Exception if is_needless else EOFError, SystemExit):
            exec(code, namespace)


def _is_try_out(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assert() | ast.Expr(ast.Call(ast.Name("print"))):
            return True
    return False


def _inner_code(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if type(constant) is CodeType:
            yield constant
            yield from _inner_code(constant)


def _parameters(item: object) -> list[str]:
    if type(item) is not FunctionType:
        return []
    return list(item.__code__.co_varnames[: item.__code__.co_argcount])
