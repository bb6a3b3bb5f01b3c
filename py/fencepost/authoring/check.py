"""Everything that `fencepost check` finds out about one exercise."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from ..exercise.case_record import missing_case_files
from ..exercise.fields import Untranslated
from ..exercise.lesson_links import lesson_links
from ..exercise.load import inspect_exercise
from ..exercise.validity import duplicate_cases
from ..exercise.watchdog import watched
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..model.protocol import run_sync
from ..problems import InputError, Problem
from ..sandbox.host import Sandbox
from ..text import Text
from . import lint
from .private_cases import ignore_private_files
from .strength import Progress, Strength, measure_strength
from .trial_runs import Grader, wrong_steps
from .validate import require_sound


@dataclass(frozen=True)
class _Checks:
    """For one kind of exercise."""

    by_reading: Sequence[Callable[[Exercise], Iterable[Problem]]]
    by_running: Sequence[Callable[[Oracle], Iterable[Problem]]]
    tries_mutants: bool


_OF_CODE = _Checks(
    by_reading=(
        duplicate_cases,
        lint.concepts_without_cases,
        lint.misspelt_concepts,
        lint.mistakes_without_sections,
        lint.gaps_in_translations,
    ),
    by_running=(lint.uncaught_mistakes, lint.mistakes_alike, lint.endless_mistakes),
    tries_mutants=True,
)
_OF_TESTS = _Checks(by_reading=(lint.gaps_in_translations,), by_running=(), tries_mutants=False)
"""Its cases and mistakes are another exercise's, which has its own check."""


@dataclass
class CheckResult:
    name: str
    exercise: Exercise | None
    faults: list[Problem]
    """These break the exercise."""
    weaknesses: list[Problem]
    strength: Strength | None = None

    @property
    def status(self) -> int:
        survivors = bool(self.strength and self.strength.survivors)
        return 2 if self.faults else int(bool(self.weaknesses) or survivors)


def check_exercise(
    folder: Path, sandbox: Sandbox, seconds: float, progress: Progress
) -> CheckResult:
    deadline = time.process_time() + seconds
    found = check_files(folder)
    if (exercise := found.exercise) is None:
        return found
    checks = _OF_TESTS if exercise.tests_for else _OF_CODE
    found.weaknesses += dict.fromkeys(p for check in checks.by_reading for p in check(exercise))
    found.weaknesses += lesson_links(exercise, folder).problems
    found.weaknesses += wrong_steps(exercise, sandbox)
    faults, grader = check_code(exercise, sandbox, progress)
    found.faults = list(dict.fromkeys(found.faults + faults))
    if grader is None:
        return found
    oracle = grader.oracle
    if not found.faults:  # or a private case may have been left out
        ignore_private_files(folder, oracle.exercise)
    try:
        with watched():
            found.weaknesses += grader.passing_starter()
            found.weaknesses += (p for check in checks.by_running for p in check(oracle))
            # With cases missing or a wrong reference, the figures would mislead.
            if checks.tries_mutants and not found.faults:
                measuring = measure_strength(oracle, sandbox.runner(), deadline, progress)
                found.strength = run_sync(measuring)
    except InputError as error:  # only a long search gets this far, so the exercise can be used
        found.weaknesses += error.problems
    return found


def check_files(folder: Path) -> CheckResult:
    """What reading the folder shows. `serve` finds its errors by this and `check_code` too."""
    exercise, problems = inspect_exercise(folder)
    found = CheckResult(folder.name, exercise, missing_case_files(folder), [])
    for problem in problems:
        (found.weaknesses if isinstance(problem, Untranslated) else found.faults).append(problem)
    return found


class CodeResult(NamedTuple):
    faults: list[Problem]
    grader: Grader | None
    """None if the exercise cannot grade at all."""


def check_code(
    exercise: Exercise, sandbox: Sandbox, progress: Progress = lambda _: None
) -> CodeResult:
    """The faults that running the exercise's own code shows."""
    faults, grader = list[Problem](), None
    try:
        progress(Text("running the reference", "기준 풀이 실행 중"))
        grader = Grader(_oracle(exercise, sandbox, faults), sandbox)
        progress(Text("grading the starter and the reference", "시작 코드와 기준 풀이 채점 중"))
        faults += grader.failing_answers()
    except InputError as error:
        faults += error.problems
    return CodeResult(faults, grader)


def _oracle(exercise: Exercise, sandbox: Sandbox, faults: list[Problem]) -> Oracle:
    """A wrongly stated expectation is a fault, and no reason to leave the rest unchecked."""
    try:
        return require_sound(exercise, sandbox)
    except InputError as error:
        faults += error.problems
    unstated = tuple(replace(case, authors_results={}) for case in exercise.cases)
    with watched():
        return Oracle(replace(exercise, cases=unstated), sandbox.runner())
