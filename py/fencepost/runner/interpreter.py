"""Answers the requests of requests.py: a JSON list in, JSON out."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from . import steps, world
from .case_folder import CaseFolder
from .cases import Cases, Outcome, precompiled
from .errors import describe
from .forbidden import forbidden_uses
from .loading import LoadedSolution
from .requests import (
    MAX_REPLY,
    Interact,
    LearnersTests,
    Load,
    Run,
    TryTest,
    from_json,
    pack,
    to_json,
    unpack,
)
from .solution import CompiledSolution
from .streams import Streams
from .tracing import trace, wary_step


class Interpreter:
    def __init__(self) -> None:
        self.streams = Streams()
        self._folder = CaseFolder()
        self._cases = Cases(self.streams, self._folder)
        self._slots: dict[int, LoadedSolution | Outcome] = {}
        """An outcome says why that solution could not be compiled."""
        self._solution: Any = None
        """What is in the slot that is in use."""

    def handle(self, request: str) -> str:
        world.before_request()
        head, _, arguments = request.partition("\t")
        try:
            if arguments:
                reply = self._run(_read_run(head), arguments)
            else:
                operation, *fields = from_json(head)
                reply = getattr(self, operation)(*fields)
        except BaseException as error:
            reply = describe(error) | self.streams.drain()
        text = to_json(reply)
        return text if len(text) <= MAX_REPLY else '{"value":["big"]}'

    def setup(self, files: str | None, today: str) -> Outcome:
        self._folder.given = None if files is None else unpack(files)
        world.start_clock(today or world.DEFAULT_DAY)
        return {}

    def load(self, *fields: Any) -> Outcome:
        request = Load(*fields)
        self._cases.end_tests()
        self.streams.start()
        try:
            solution = LoadedSolution(request, self.streams, self._folder)
            self._solution = self._slots[request.slot] = solution
            return solution.load() if request.names else {"found": {}}
        except BaseException as error:
            failure = self._solution = self._slots[request.slot] = describe(error)
            return failure | self.streams.drain()

    def use(self, slot: int) -> Outcome:
        self._solution = self._slots[slot]
        return {}

    def run(self, *fields: Any) -> list[Outcome] | Outcome:
        return self._run(Run(*fields), "")

    def tests(self, packed: str, code: str) -> Outcome:
        from .kept import compiled

        self._cases.tests, compiled[packed] = packed, unpack(code) if code else {}
        return {}

    def compiledtests(self) -> Outcome:
        from .kept import compiled

        return {"code": pack(compiled[self._cases.tests])}

    def collect(self) -> Outcome:
        from .survey import collect

        return collect(self._cases.kept_tests(self._solution))

    def observe(self, name: str) -> Outcome:
        from .survey import observe

        self.streams.start()
        return observe(self._cases.kept_tests(self._solution), name)

    def compile(self, files: dict[str, str]) -> Outcome:
        code = {
            path: compile(text, path, "exec", dont_inherit=True) for path, text in files.items()
        }
        return {"code": pack(code)}

    def note(self, lines: Sequence[str]) -> Outcome:
        from .notes import note_case

        self._cases.end_tests()
        self.streams.start()
        return note_case(self._solution, lines)

    def learnerstests(self, *fields: Any) -> Outcome:
        from .learners_tests import LearnersRun

        self._learners_run = LearnersRun(LearnersTests(*fields), self._folder.given or {})
        return {}

    def trytest(self, *fields: Any) -> Outcome:
        self.streams.start()
        reply = self._learners_run.try_test(TryTest(*fields))
        self.streams.drain()
        return reply

    def measure(self, lines: Sequence[str]) -> Outcome:
        return {"steps": steps.used(), "lines": [*map(precompiled, lines)]}

    def opened(self) -> Outcome:
        return {"files": self._folder.opened()}

    def script(self, source: str, limit: int = 0) -> Outcome:
        self._cases.end_tests()
        self.streams.start()
        solution = CompiledSolution(Load(source, steps=limit), self.streams, self._folder.given)
        self._folder.reset(solution.files)
        steps.grant(limit)
        try:
            return self._cases.finished({"value": solution.run_script()})
        except BaseException as error:
            return self._cases.finished(describe(error))

    def interact(self, *fields: Any) -> Outcome:
        from .console import Console

        return Console(Interact(*fields), self.streams, self._folder).run()

    def scan(
        self,
        source: str,
        names: list[str],
        is_program: bool,
        supplied: list[str],
        methods: list[str],
    ) -> Outcome:
        return {"frames": forbidden_uses(source, names, is_program, supplied, methods)}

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

    def _run(self, request: Run, arguments: str) -> list[Outcome] | Outcome:
        solution: LoadedSolution | Outcome = self._solution
        if not isinstance(solution, LoadedSolution):
            return solution
        if (watch := request.watch) == "lines":
            self._cases.end_tests()  # or the lines that ran for an earlier test would not run again
            return trace(lambda: self._run(request._replace(watch="growth"), arguments))
        if watch == "growth":
            with steps.jumps_go_to(wary_step):
                return self._cases.run(request, solution, arguments)
        return self._cases.run(request, solution, arguments)


@lru_cache(32)
def _read_run(text: str) -> Run:
    return Run(*from_json(text))
