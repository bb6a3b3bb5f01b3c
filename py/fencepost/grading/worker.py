"""Grades sources one after another, in this process or as a member of the pool."""

from __future__ import annotations

import os
import pickle
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..exercise.watchdog import watched
from ..feedback.grade import grade
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..model.protocol import run_sync
from ..problems import InputError
from ..reports.results import Mark
from ..sandbox.host import Sandbox
from ..submissions.model import NoGrade
from ..text import Lang, Text


@dataclass(frozen=True)
class Settings:
    exercises: tuple[Exercise, ...]
    search: int
    seed: int
    reveal: bool = False
    lang: Lang = "en"


class Task(NamedTuple):
    exercise: str
    source: str


class Grader:
    @watched()
    def __init__(self, settings: Settings) -> None:
        self._sandbox = Sandbox(settings.lang)
        self._oracles = {
            exercise.id: Oracle(exercise, self._sandbox.runner(), settings.search, settings.seed)
            for exercise in settings.exercises
        }
        self._settings = settings

    @watched()
    def grade(self, task: Task) -> Mark:
        """Raises InputError for a broken exercise. Any other fault costs this one mark only."""
        started = time.perf_counter()
        try:
            oracle, runner = self._oracles[task.exercise], self._sandbox.runner()
            report = run_sync(grade(oracle, task.source, runner, reveal=self._settings.reveal))
            return replace(Mark.of(report), seconds=time.perf_counter() - started)
        except InputError:
            raise
        except Exception as error:
            # Not the message: it may quote a hidden case, and this row goes to the learner.
            return faulted(type(error).__name__)


def faulted(cause: str) -> Mark:
    why = Text(
        f"The grader failed ({cause}), so there is no score. Grade it again.",
        f"채점기에 문제가 생겨({cause}) 점수가 없습니다. 다시 채점하세요.",
    )
    return Mark.of(NoGrade("not_graded", why))


def main() -> None:
    """Read pickled Settings, then answer each Task with a Mark or an InputError."""
    sys.set_int_max_str_digits(0)
    requests, answers = sys.stdin.buffer, os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # an exercise's own code may print
    with suppress(EOFError, BrokenPipeError), answers:  # the parent has finished, or is gone
        try:
            grader = Grader(pickle.load(requests))
            while True:
                pickle.dump(grader.grade(pickle.load(requests)), answers)
                answers.flush()
        except InputError as error:
            pickle.dump(error, answers)
