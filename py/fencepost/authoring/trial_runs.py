"""Runs an exercise's reference, starter and lesson steps where learners' code runs."""

from __future__ import annotations

from collections.abc import Callable, Coroutine, Iterator
from functools import partial
from itertools import zip_longest
from typing import Any

from ..exercise.lesson import LessonStep, parse_lesson
from ..exercise.watchdog import watched
from ..feedback.experiments import run_script
from ..feedback.grade import grade
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..model.protocol import Runner, run_sync
from ..model.report import Report
from ..model.solution import Solution
from ..problems import Problem
from ..sandbox.host import Sandbox
from ..tests_for.grade import grade_tests
from ..tests_for.lineup import lineup_for
from ..text import Text
from .lint import problem


class Grader:
    """Grades an exercise's own files as if a learner had handed them in."""

    @watched()
    def __init__(self, oracle: Oracle, sandbox: Sandbox) -> None:
        self.oracle, self._sandbox = oracle, sandbox
        self._grade: Callable[[Solution, Runner], Coroutine[Any, Any, Report]]
        if oracle.exercise.tests_for:
            self._grade = partial(grade_tests, lineup_for(oracle, sandbox.runner()))
            self._must_pass = {"answer"}
        else:
            self._grade, self._must_pass = partial(grade, oracle), {"reference", "answer"}

    def failing_answers(self) -> Iterator[Problem]:
        for stem in self.oracle.exercise.sources:
            kind = stem.partition(".")[0]
            if kind in self._must_pass and (report := self._report(stem)).status != "passed":
                shown = f"\n{report.counterexample.code}" if report.counterexample else ""
                yield problem(
                    self.oracle.exercise,
                    f"{stem}.py",
                    f"The {kind} fails when it is submitted; correct it. {report.summary.en}{shown}",
                    f"이 풀이를 제출하면 통과하지 못합니다. 고치세요. {report.summary.ko}{shown}",
                )

    def passing_starter(self) -> Iterator[Problem]:
        has_one = "starter" in self.oracle.exercise.sources
        if has_one and all(case.passed for case in self._report("starter").cases):
            yield problem(
                self.oracle.exercise,
                "starter.py",
                "The starter passes every case. Take the solution out of it, or add a case that it fails.",
                "시작 코드가 모든 케이스를 통과합니다. 풀이를 빼거나, 통과하지 못하는 케이스를 추가하세요.",
            )

    @watched()
    def _report(self, stem: str) -> Report:
        return run_sync(self._grade(self.oracle.exercise.solution(stem), self._sandbox.runner()))


def wrong_steps(exercise: Exercise, sandbox: Sandbox) -> Iterator[Problem]:
    for lang, lesson in exercise.lessons.items():
        for step in parse_lesson(lesson).steps:
            if fault := _fault_of(step, sandbox):
                yield problem(exercise, f"lesson.{lang}.md:{step.line}", fault.en, fault.ko)


def _fault_of(step: LessonStep, sandbox: Sandbox) -> Text | None:
    ran = run_sync(run_script(step.code, sandbox.runner()))
    if ran.finding:
        failure = Text("This step fails; correct it.", "이 단계는 실행에 실패합니다. 고치세요.")
        return Text.join([failure, ran.finding.message])
    if step.output is None:
        return None
    shown = step.output[: len(ran.printed.text)] if ran.printed.notice else step.output
    lines = (text.rstrip().splitlines() for text in (shown, ran.printed.text))
    for said, printed in zip_longest(*lines, fillvalue=""):
        if said.rstrip() != printed.rstrip():
            return Text(
                f"The output block shows {said!r} where the step prints {printed!r}. Correct one of them.",
                f"출력 블록에는 {said!r}, 실제 출력은 {printed!r}입니다. 둘 중 하나를 고치세요.",
            )
    return None
