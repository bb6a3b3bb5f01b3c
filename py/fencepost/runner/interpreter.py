"""Answers the requests of requests.py: a JSON list in, JSON out."""

from __future__ import annotations

import gc
import json
from collections.abc import Callable, Sequence
from functools import lru_cache
from types import CodeType
from typing import TYPE_CHECKING, Any

from . import steps, world
from .case_folder import CaseFolder
from .endless import LoopWatch
from .errors import describe
from .forbidden import forbidden_uses
from .loading import LoadedSolution
from .requests import (
    ARGUMENTS,
    CASE_FILE,
    Interact,
    LearnersTests,
    Load,
    Run,
    TryTest,
    pack,
    unpack,
)
from .solution import CompiledSolution
from .streams import COMPARED_BYTES, SHOWN_BYTES, Streams
from .tracing import trace, wary_step
from .values import encode

if TYPE_CHECKING:
    from .kept import KeptTests

MAX_REPLY = 400_000
Outcome = dict[str, Any]

_PRECOMPILED = "?"
"""Starts a line that comes as bytecode. Compiling takes longer than running most cases."""

# The json module's own wrappers round these two would take longer than most cases do.
_json: Any = json
_parse = _json.scanner.make_scanner(json.JSONDecoder())
_dump = _json.encoder.c_make_encoder(
    None, None, _json.encoder.encode_basestring_ascii, None, ":", ",", False, False, True
)


class Interpreter:
    def __init__(self) -> None:
        self.streams = Streams()
        self._folder = CaseFolder()
        self._slots: dict[int, LoadedSolution | Outcome] = {}
        """An outcome says why that solution could not be compiled."""
        self._slot = 0
        self._cut_off: set[int] = set()
        """The slots whose last call may have left its work half done."""
        self._tests = ""
        self._kept: KeptTests | None = None
        """The run of pytest that has the working folder."""

    def handle(self, request: str) -> str:
        operation, *fields = _parse(request, 0)[0]
        try:
            reply = getattr(self, operation)(*fields)
        except BaseException as error:
            reply = describe(error) | self.streams.drain()
        text = "".join(_dump(reply, 0))
        return text if len(text) <= MAX_REPLY else '{"value":["big"]}'

    def setup(self, files: str | None, today: str) -> Outcome:
        self._folder.given = None if files is None else unpack(files)
        world.start_clock(today or world.DEFAULT_DAY)
        return {}

    def load(self, *fields: Any) -> Outcome:
        request = Load(*fields)
        self._end_tests()
        self._slot = request.slot
        self._cut_off.discard(request.slot)
        self._start_output()
        try:
            solution = self._slots[request.slot] = LoadedSolution(
                request, self.streams, self._folder
            )
            return solution.load() if request.names else {"found": {}}
        except BaseException as error:
            failure = self._slots[request.slot] = describe(error)
            return failure | self.streams.drain()

    def use(self, slot: int) -> Outcome:
        self._slot = slot
        return {}

    def run(self, *fields: Any) -> list[Outcome] | Outcome:
        request, solution = Run(*fields), self._slots[self._slot]
        if not isinstance(solution, LoadedSolution):
            return solution
        if request.watch == "lines":
            self._end_tests()  # or the lines that ran for an earlier test would not run again
            return trace(lambda: self.run(*request._replace(watch="growth")))
        if request.watch == "growth":
            with steps.jumps_go_to(wary_step):
                return self._run_case(request, solution)
        return self._run_case(request, solution)

    def tests(self, packed: str, code: str) -> Outcome:
        from .kept import compiled

        self._tests, compiled[packed] = packed, unpack(code) if code else {}
        return {}

    def compiledtests(self) -> Outcome:
        from .kept import compiled

        return {"code": pack(compiled[self._tests])}

    def collect(self) -> Outcome:
        from .survey import collect

        return collect(self._kept_tests(self._tests))

    def observe(self, name: str) -> Outcome:
        from .survey import observe

        self._start_output()
        return observe(self._kept_tests(self._tests), name)

    def compile(self, files: dict[str, str]) -> Outcome:
        code = {
            path: compile(text, path, "exec", dont_inherit=True) for path, text in files.items()
        }
        return {"code": pack(code)}

    def learnerstests(self, *fields: Any) -> Outcome:
        from .learners_tests import LearnersRun

        self._learners_run = LearnersRun(LearnersTests(*fields), self._folder.given or {})
        return {}

    def trytest(self, *fields: Any) -> Outcome:
        self._start_output()
        reply = self._learners_run.try_test(TryTest(*fields))
        self.streams.drain()
        return reply

    def measure(self, lines: Sequence[str]) -> Outcome:
        sooner = [line if _may_loop(line) else _PRECOMPILED + pack(_code(line)) for line in lines]
        return {"steps": steps.used(), "lines": sooner}

    def opened(self) -> Outcome:
        return {"files": self._folder.opened()}

    def script(self, source: str, limit: int = 0) -> Outcome:
        self._end_tests()
        self._start_output()
        solution = CompiledSolution(Load(source, steps=limit), self.streams, self._folder.given)
        self._folder.reset(solution.files, {})
        steps.grant(limit)
        return self._outcome(solution.run_script)

    def interact(self, *fields: Any) -> Outcome:
        from .console import Console

        return Console(Interact(*fields), self.streams, self._folder).run()

    def scan(self, source: str, names: list[str], is_program: bool) -> Outcome:
        return {"frames": forbidden_uses(source, names, is_program)}

    def record(
        self, files: dict[str, str], setup: list[str], request: str, input_file: str
    ) -> Outcome:
        from .record import Recorder

        recorder = Recorder(files, self.streams, input_file)
        for each in setup:
            self.handle(each)
        return recorder.record(lambda: self.handle(request))

    def translate(self, *fields: Any) -> Outcome:
        from .notebook import translate

        return translate(*fields)

    def _run_case(self, request: Run, solution: LoadedSolution) -> list[Outcome]:
        if CompiledSolution.in_use is not solution:
            solution.use()
        solution.count_steps(bool(request.steps))
        if request.tests is not None:
            return self._run_test(request, solution)
        self._end_tests()
        self._folder.reset(solution.files, unpack(request.files) if request.files else {})
        outcomes = self._give_files(request) if request.preparing else []
        names = self._start_case(request, solution)
        outcomes += self._run_lines(request.lines[request.preparing :], names)
        if "runaway" in outcomes[-1]:
            self._cut_off.add(self._slot)
        elif written := self._folder.written():
            outcomes[-1]["written"] = written
        return outcomes

    def _give_files(self, request: Run) -> list[Outcome]:
        steps.grant(request.steps)
        names = {"given_file": self._folder.given_file}
        return self._run_lines(request.lines[: request.preparing], names)

    def _run_lines(self, lines: Sequence[str], names: dict[str, Any]) -> list[Outcome]:
        outcomes = []
        for line in lines:
            outcomes.append(outcome := self._outcome(_evaluate, line, names))
            if "runaway" in outcome:
                break
        return outcomes

    def _start_case(self, request: Run, solution: LoadedSolution) -> dict[str, Any]:
        """Gives the names that the case can use."""
        afresh = request.afresh or request.files or request.preparing or solution.writes_files
        if self._slot in self._cut_off:
            self._cut_off.remove(self._slot)
            gc.collect()  # it may have run out of memory
            afresh = True
        if afresh and solution.request.names:
            solution.load_again()
        self.streams.out.room = COMPARED_BYTES if request.prints_count else SHOWN_BYTES
        self.streams.keyboard.empty_reads = 0
        loop_watch = LoopWatch(solution.main.source) if request.watch == "loops" else None
        steps.grant(request.steps, loop_watch)
        names = solution.names()
        names.update(run_program=solution.run_program, given_file=self._folder.given_file)
        names["__package__"] = solution.package
        names[ARGUMENTS] = request.arguments and unpack(request.arguments)
        if solution.request.helpers:
            exec(_code(solution.request.helpers), names)
        return names

    def _run_test(self, request: Run, solution: LoadedSolution) -> list[Outcome]:
        self._start_output()
        tests = self._kept_tests(request.tests or self._tests, request.files)
        loop_watch = LoopWatch(solution.main.source) if request.watch == "loops" else None
        steps.grant(request.steps, loop_watch)
        return self._run_lines(request.lines, {"run_test": tests.run_test})

    def _kept_tests(self, packed: str, more_files: str | None = None) -> KeptTests:
        from .kept import KeptTests

        solution: Any = self._slots[self._slot]
        if self._kept is None or (self._kept.packed, self._kept.solution) != (packed, solution):
            self._end_tests()
            given = (self._folder.given or {}) | (unpack(more_files) if more_files else {})
            self._kept = KeptTests(packed, solution, given)
        return self._kept

    def _end_tests(self) -> None:
        if self._kept:
            self._kept.close()
            self._kept = None

    def _start_output(self) -> None:
        self.streams.install()
        self.streams.out.room = SHOWN_BYTES

    def _outcome(self, work: Callable[..., Any], *arguments: Any) -> Outcome:
        try:
            outcome = {"value": work(*arguments)}
        except BaseException as error:
            outcome = describe(error)
        if why := steps.stopped():
            outcome = {"runaway": why, "frames": outcome.get("frames", ())}
        printed = self.streams.drain()
        return outcome | printed if printed else outcome


def _evaluate(line: str, names: dict[str, Any]) -> Any:
    return encode(eval(_code(line), names))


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
