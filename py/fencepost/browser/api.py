"""The judge worker's one entry point: a JSON request in, a JSON reply out."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ..exercise.bundle import from_bundle
from ..feedback.experiments import run_script
from ..feedback.grade import grade
from ..feedback.outline import outline
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..model.protocol import Runner
from ..model.report import Report
from ..model.snippet import parse_snippet
from ..model.solution import Source
from ..problems import InputError
from ..text import jsonable
from .trusted import InThisWorker

if TYPE_CHECKING:
    from ..feedback.console import ConsoleRun
    from ..tests_for.lineup import Lineup
    from .data import DataPane


class _Workbench:
    """One exercise's state. Each part is made when first needed."""

    def __init__(self, exercise: Exercise, runner: Runner) -> None:
        self.exercise, self._runner = exercise, runner
        self.warming = self._warm()

    @cached_property
    def oracle(self) -> Oracle:
        return Oracle(self.exercise, InThisWorker())

    @cached_property
    def _lineup(self) -> Lineup:
        from ..tests_for.lineup import lineup_for

        return lineup_for(self.oracle, InThisWorker())

    async def grade(self, source: Source) -> Report:
        if not self.exercise.tests_for:
            return await grade(self.oracle, source, self._runner)
        from ..tests_for.grade import grade_tests

        return await grade_tests(self._lineup, source, self._runner)

    @cached_property
    def pane(self) -> DataPane:
        from .data import DataPane  # fetched after the first verdict's needs

        return DataPane(self.with_answer, lambda: self.oracle, self._runner)

    @property
    def with_answer(self) -> Exercise:
        """For what cannot be done from a stock. The page does not offer it then."""
        if self.exercise.stock:
            raise InputError.of(
                "This site does not hold the answer to this exercise.",
                "이 사이트에는 이 연습문제의 답이 들어 있지 않습니다.",
            )
        return self.exercise

    def console_run(self, files: dict[str, str], **run: Any) -> tuple[Exercise, ConsoleRun]:
        """The run, and the exercise with the files that the learner has changed or added."""
        from ..feedback.console import ConsoleRun

        changed = {path: text.encode(errors="replace") for path, text in files.items()}
        exercise = self.exercise
        with_changed = replace(exercise, files={**exercise.files, **changed}) if files else exercise
        return with_changed, ConsoleRun(**run)

    def _warm(self) -> Iterator[bool]:
        """In short slices, so that a submission never waits long behind one."""
        oracle = self.oracle
        for start in range(0, oracle.search, 16):
            yield True
            oracle.generated(start, min(start + 16, oracle.search))
        self.exercise.code.hook("views", "steps")
        for variant in oracle.variants:
            yield True
            oracle.trusted.loaded(variant.source)
        if self.exercise.tests_for:
            yield self._lineup.is_plain


class Api:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._benches: dict[str, _Workbench] = {}

    async def handle(self, request: str, payload: bytes = b"") -> str:
        try:
            reply = {"result": await self._result(json.loads(request), payload)}
        except InputError as error:
            reply = {"problems": error.problems}
        return json.dumps(jsonable(reply))

    async def _result(self, request: dict[str, Any], payload: bytes) -> Any:
        match request["op"]:
            case "open":
                exercise = from_bundle(request["bundle"])
                self._benches[exercise.id] = _Workbench(exercise, self._runner)
                return None
            case "script":
                return await run_script(request["source"], self._runner)
            case "record" if not request.get("exercise"):
                from ..feedback.step_through import step_through_script

                return await step_through_script(request["source"], self._runner)
            case "decode":
                from ..decoding import decode

                return decode(payload)
            case "add_library":
                from .data_files import add_library

                return add_library(payload)
            case "file":
                from .data_files import opened_text

                exercise = self._benches[request["exercise"]].exercise
                return opened_text(exercise, request["field"], payload)
            case "added_file":
                from .given_files import added_text

                exercise = self._benches[request["exercise"]].exercise
                return added_text(exercise, request["source"], request["name"], payload)
        return await self._on_exercise(self._benches[request["exercise"]], request)

    async def _on_exercise(self, bench: _Workbench, request: dict[str, Any]) -> Any:
        match request["op"]:
            case "warm":
                return next(bench.warming, False)
            case "grade":
                report = await bench.grade(request["source"])
                return {**vars(report), "outline": outline(report)}
            case "answer":
                return bench.with_answer.by_language("answer", "reference")
            case "read":
                keys = ("files", "own", "as_written", "starts")
                choices = {key: request[key] for key in keys if key in request}
                return await bench.pane.read(request["text"], request["options"], **choices)
            case "given_file":
                from .given_files import shown_file

                return shown_file(bench.exercise.public_files[request["path"]])
            case "rows":
                start, number = request.get("start", 0), request.get("number")
                return bench.pane.rows(request["block"], start, number)
            case "try":
                return await bench.pane.try_code(request["source"])
            case "locate" if bench.exercise.tests_for:
                return None
            case "locate":
                from .line_hints import find_line

                return await find_line(bench.oracle, request["source"], self._runner)
            case "run":
                from ..feedback.console import next_turn

                exercise, run = bench.console_run(**request["run"])
                source, shown_from = request["source"], request["shown_from"]
                return await next_turn(exercise, source, run, shown_from, self._runner)
            case "record" if request.get("run"):
                from ..feedback.step_through import step_through_run

                exercise, run = bench.console_run(**request["run"])
                return await step_through_run(exercise, request["source"], run, self._runner)
            case "record":
                from ..feedback.step_through import step_through

                code = request.get("code")
                snippet = parse_snippet(code) if code else bench.pane.snippet
                return await step_through(bench.oracle, request["source"], self._runner, snippet)
            case "expose":
                return await bench.pane.expose(request.get("given", ()))
            case "case_problems":
                return bench.pane.case_problems()
            case "case":
                return bench.pane.case_file(request["name"], request["tier"], request["concept"])
        raise ValueError(f"Unknown op: {request['op']}")
