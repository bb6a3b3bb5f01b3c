"""Grades sources one after another, in this process or as a member of the pool."""

from __future__ import annotations

import os
import pickle
import signal
import sys
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import IO, TYPE_CHECKING, NamedTuple

from ..exercise.watchdog import watched
from ..feedback.grade import grade
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..model.protocol import Runner, RunnerFault, run_sync
from ..model.solution import Solution
from ..problems import InputError
from ..reports.results import Mark
from ..sandbox.host import Sandbox
from ..submissions.model import NoGrade, Notebook
from ..text import Lang, Text

if TYPE_CHECKING:
    from ..judge.suggest import Suggestion
    from ..model.snippet import Snippet
    from ..tests_for.lineup import Lineup

NOT_GRADED_YET = Text(
    "This has not been graded yet, which says nothing about your code.",
    "아직 채점되지 않았습니다. 코드가 틀렸다는 뜻이 아닙니다.",
)


@dataclass(frozen=True)
class Settings:
    exercises: tuple[Exercise, ...]
    search: int
    seed: int
    reveal: bool = False
    lang: Lang = "en"
    locate: bool = False
    suggest: bool = False
    """Whether to look for failures of code that passed, to suggest cases that catch them."""


class Task(NamedTuple):
    exercise: str
    source: Solution
    notebook: Notebook | None = None


class Grader:
    def __init__(self, settings: Settings, ready: Iterable[Oracle] = ()) -> None:
        """`ready` are oracles that were made with these settings."""
        self._sandbox = Sandbox(settings.lang)
        self._oracles = {oracle.exercise.id: oracle for oracle in ready}
        self._lineups: dict[str, Lineup] = {}
        self._settings = settings

    @watched()
    def oracle(self, id: str) -> Oracle:
        """Raises InputError for a broken exercise."""
        if id not in self._oracles:
            settings = self._settings
            exercise = next(each for each in settings.exercises if each.id == id)
            runner = self._sandbox.runner()
            self._oracles[id] = Oracle(exercise, runner, settings.search, settings.seed)
        return self._oracles[id]

    def grade(self, task: Task) -> Mark:
        """A fault that one submission brings out costs that one mark at most."""
        try:
            oracle, started = self.oracle(task.exercise), time.perf_counter()
            mark = self._best_mark(oracle, task)
        except RunnerFault as error:
            return replace(faulted(type(error).__name__), fault=_told(error))
        return replace(mark, seconds=time.perf_counter() - started)

    @watched()
    def suggestions(self, id: str, missed: Mapping[Solution, Snippet]) -> list[Suggestion]:
        from ..judge.suggest import suggest_cases

        return run_sync(suggest_cases(self.oracle(id), missed, self._sandbox.runner))

    def _best_mark(self, oracle: Oracle, task: Task) -> Mark:
        """A notebook has a few readings. Where they tie, the feedback is on the first."""
        if task.notebook is None:
            return self._examined(oracle, task.source)
        from .notebooks import TOO_COMPLEX, readings

        marks = []
        for source in readings(task.source, task.notebook, self._sandbox.runner()):
            marks.append(mark := self._examined(oracle, source))
            if mark.standing == "passed" or mark.score is None:
                return mark
        return max(marks, key=lambda each: each.score or 0, default=Mark.of(TOO_COMPLEX))

    def _examined(self, oracle: Oracle, source: Solution) -> Mark:
        runner = self._sandbox.runner()
        try:
            mark = self._mark(oracle, source, runner)
        except Exception as error:
            mark = replace(self._by_cases_alone(oracle, source, error), fault=_told(error))
        try:
            return self._looked_into(mark, oracle, source, runner)
        except Exception as error:
            return replace(mark, fault=mark.fault or _told(error))

    @watched()
    def _mark(self, oracle: Oracle, source: Solution, runner: Runner) -> Mark:
        if oracle.exercise.tests_for:
            return self._mark_for_tests(oracle, source, runner)
        return Mark.of(run_sync(grade(oracle, source, runner, reveal=self._settings.reveal)))

    def _mark_for_tests(self, oracle: Oracle, source: Solution, runner: Runner) -> Mark:
        from ..tests_for.grade import grade_tests
        from ..tests_for.lineup import lineup_for

        if (id := oracle.exercise.id) not in self._lineups:
            self._lineups[id] = lineup_for(oracle, self._sandbox.runner())
        return Mark.of(run_sync(grade_tests(self._lineups[id], source, runner)))

    def _by_cases_alone(self, oracle: Oracle, source: Solution, error: Exception) -> Mark:
        """Generated inputs cannot change the score of code that fails a case."""
        plain = copy(oracle)
        plain.search = 0
        with suppress(Exception):
            mark = self._mark(plain, source, self._sandbox.runner())
            if mark.standing != "passed" or not oracle.exercise.graded_search:
                return mark
        # Not the message: it may quote a hidden case, and this row goes to the learner.
        return faulted(type(error).__name__)

    @watched()
    def _looked_into(self, mark: Mark, oracle: Oracle, source: Solution, runner: Runner) -> Mark:
        """With what is sought after the verdict, and changes no score."""
        if oracle.exercise.tests_for:
            return mark
        if mark.standing == "passed" and self._settings.suggest:
            from ..judge.suggest import missed_failure

            missed = run_sync(missed_failure(oracle, source, runner))
            return replace(mark, missed=(source, missed) if missed else None)
        if mark.standing in ("failed", "error") and self._settings.locate:
            from ..locate import locate

            return replace(mark, repair=run_sync(locate(oracle, source, self._sandbox.runner())))
        return mark


def _told(error: Exception) -> Text:
    if isinstance(error, InputError):
        return Text.join(problem.text() for problem in error.problems)
    return Text.same(f"{type(error).__name__}: {error}")


def faulted(cause: str) -> Mark:
    why = Text(
        f"The grader failed ({cause}), so there is no score. Grade it again.",
        f"채점기에 문제가 생겨({cause}) 점수가 없습니다. 다시 채점하세요.",
    )
    return Mark.of(NoGrade("not_graded", why, NOT_GRADED_YET))


def main() -> None:
    sys.set_int_max_str_digits(0)
    serve(sys.stdin.buffer, os.fdopen(os.dup(1), "wb"))


def serve(requests: IO[bytes], answers: IO[bytes]) -> None:
    """Read pickled Settings, then answer each Task with a Mark or an InputError."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when a worker ends
    os.dup2(2, 1)  # an exercise's own code may print
    with suppress(EOFError, BrokenPipeError), answers:  # the parent has finished, or is gone
        try:
            grader = Grader(pickle.load(requests))
            with watched():
                while True:
                    pickle.dump(grader.grade(pickle.load(requests)), answers)
                    answers.flush()
        except InputError as error:
            pickle.dump(error, answers)
