"""Grades submissions one after another, in this process or as a member of the pool."""

from __future__ import annotations

import os
import pickle
import sys
from contextlib import suppress
from dataclasses import dataclass

from ..exercise.watchdog import watched
from ..judge.grade import grade
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..problems import InputError
from ..sandbox.host import Sandbox, run_sync
from ..text import Lang, Text
from .model import Result, Submission


@dataclass(frozen=True)
class Settings:
    exercise: Exercise
    search: int
    seed: int
    reveal: bool = False
    lang: Lang = "en"


class Grader:
    @watched()
    def __init__(self, settings: Settings) -> None:
        self._oracle = Oracle(settings.exercise, search=settings.search, seed=settings.seed)
        self._sandbox = Sandbox(settings.lang)
        self._reveal = settings.reveal

    @watched()
    def grade(self, submission: Submission) -> Result:
        """Raises InputError for a broken exercise. Any other fault costs this one row only."""
        if not isinstance(submission.source, str):
            return Result.ungraded(submission)
        try:
            runner = self._sandbox.runner()
            report = run_sync(grade(self._oracle, submission.source, runner, reveal=self._reveal))
            return Result.graded(submission, report)
        except InputError:
            raise
        except Exception as error:
            # Not the message: it may quote a hidden case, and this row goes to the learner.
            return faulted(submission, type(error).__name__)


def faulted(submission: Submission, cause: str) -> Result:
    why = Text(
        f"The grader failed ({cause}), so there is no score. Grade it again.",
        f"채점기에 문제가 생겨({cause}) 점수가 없습니다. 다시 채점하세요.",
    )
    return Result.ungraded(submission, why)


def main() -> None:
    """Read pickled Settings, then answer each Submission with a Result or an InputError."""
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
