"""Runs one case on a loaded solution. Most cases take less time than this file's own work does."""

from __future__ import annotations

import gc
from collections.abc import Iterable
from functools import lru_cache
from types import CodeType
from typing import TYPE_CHECKING, Any

from . import steps
from .case_folder import CaseFolder
from .endless import LoopWatch
from .errors import describe
from .loading import LoadedSolution
from .requests import ARGUMENTS, CASE_FILE, Run, pack, unpack
from .solution import CompiledSolution, Namespace
from .streams import COMPARED_BYTES, SHOWN_BYTES, Streams
from .values import encode

if TYPE_CHECKING:
    from .kept import KeptTests

Outcome = dict[str, Any]

_PRECOMPILED = "?"
"""Starts a line that comes as bytecode. Compiling takes longer than running most cases."""


class Cases:
    def __init__(self, streams: Streams, folder: CaseFolder) -> None:
        self._streams, self._folder = streams, folder
        self.tests = ""
        """The last `Tests.packed`."""
        self._kept: KeptTests | None = None
        """The run of pytest that has the working folder."""

    def run(self, request: Run, solution: LoadedSolution, arguments: str) -> list[Outcome]:
        limit, afresh, lines, prints_count, watch, files, preparing, tests, _ = request
        if CompiledSolution.in_use is not solution:
            solution.use()
        if solution.counted != (limit > 0):
            solution.count_steps(limit > 0)
        loop_watch = LoopWatch(solution.main.source) if watch == "loops" else None
        if tests is not None:
            self._streams.start()
            run_test = self.kept_tests(solution, tests, files).run_test
            steps.grant(limit, loop_watch)
            return self._run_lines(lines, {"run_test": run_test})

        if self._kept:
            self.end_tests()
        self._folder.reset(solution.files, files)
        outcomes = []
        if preparing:
            steps.grant(limit)
            outcomes = self._run_lines(lines[:preparing], {"given_file": self._folder.given_file})
        if afresh or files or preparing or solution.writes_files or solution.was_cut_off:
            self._load_again(solution)
        names = solution.case_names | {ARGUMENTS: arguments and unpack(arguments)}
        self._streams.out.room = COMPARED_BYTES if prints_count else SHOWN_BYTES
        self._streams.keyboard.empty_reads = 0
        steps.grant(limit, loop_watch)
        if solution.helpers:
            exec(_code(solution.helpers), names)
        outcomes += self._run_lines(lines[preparing:], names)
        if "runaway" in outcomes[-1]:
            solution.was_cut_off = True
        elif written := self._folder.written():
            outcomes[-1]["written"] = written
        return outcomes

    def kept_tests(
        self, solution: LoadedSolution, packed: str = "", more_files: str | None = None
    ) -> KeptTests:
        from .kept import KeptTests

        packed = packed or self.tests
        if self._kept is None or (self._kept.packed, self._kept.solution) != (packed, solution):
            self.end_tests()
            given = (self._folder.given or {}) | (unpack(more_files) if more_files else {})
            self._kept = KeptTests(packed, solution, given)
        return self._kept

    def end_tests(self) -> None:
        if self._kept:
            self._kept.close()
            self._kept = None

    def finished(self, outcome: Outcome) -> Outcome:
        """With what was printed, and with the runaway that the code may have swallowed."""
        if why := steps.stopped():
            outcome = {"runaway": why, "frames": outcome.get("frames", ())}
        printed = self._streams.drain()
        return outcome | printed if printed else outcome

    def _load_again(self, solution: LoadedSolution) -> None:
        if solution.was_cut_off:
            solution.was_cut_off = False
            gc.collect()  # it may have run out of memory
        if solution.request.names:
            solution.load_again()

    def _run_lines(self, lines: Iterable[str], names: Namespace) -> list[Outcome]:
        outcomes = []
        for line in lines:
            try:
                outcome = {"value": encode(eval(_code(line), names))}
            except BaseException as error:
                outcome = describe(error)
            outcomes.append(outcome := self.finished(outcome))
            if "runaway" in outcome:
                break
        return outcomes


def precompiled(line: str) -> str:
    """In a form that starts sooner. Loops are counted, and that cannot be packed."""
    return line if _may_loop(line) else _PRECOMPILED + pack(_code(line))


@lru_cache(4_096)
def _code(line: str) -> CodeType:
    if line.startswith(_PRECOMPILED):
        code: CodeType = unpack(line[1:])
        return code
    try:
        code = compile(line, CASE_FILE, "eval", dont_inherit=True)
    except SyntaxError:
        code = compile(line, CASE_FILE, "exec", dont_inherit=True)
    return steps.count_in(code) if _may_loop(line) else code


def _may_loop(line: str) -> bool:
    return "for " in line or "while " in line
