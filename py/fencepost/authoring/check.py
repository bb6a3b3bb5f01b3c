"""Everything that `fencepost check` finds out about one exercise."""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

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
from . import lint, trial_runs
from .private_cases import ignore_private_files
from .strength import Progress, Strength, measure_strength
from .validate import require_sound


@dataclass(frozen=True)
class _Checks:
    """For one kind of exercise."""

    grader: Callable[[Oracle, Sandbox], trial_runs.Grader]
    must_pass: Sequence[str]
    """Files, by how their names start."""
    by_reading: Sequence[Callable[[Exercise], Iterable[Problem]]]
    by_running: Sequence[Callable[[Oracle], Iterable[Problem]]]
    tries_mutants: bool


_OF_CODE = _Checks(
    trial_runs.grader_of_code,
    must_pass=("reference", "answer"),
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
_OF_TESTS = _Checks(
    trial_runs.grader_of_tests,
    must_pass=("answer",),
    by_reading=(lint.gaps_in_translations,),
    by_running=(),
    tries_mutants=False,
)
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
    checks = _checks_for(exercise)
    found.weaknesses += dict.fromkeys(p for check in checks.by_reading for p in check(exercise))
    found.weaknesses += lesson_links(exercise, folder).problems
    found.weaknesses += trial_runs.wrong_steps(exercise, sandbox)
    ran = check_code(exercise, sandbox, progress)
    found.faults = list(dict.fromkeys(found.faults + ran.faults))
    if ran.oracle is None or ran.grader is None:
        return found
    ignore_private_files(folder, ran.oracle.exercise)
    try:
        with watched():
            found.weaknesses += trial_runs.passing_starter(exercise, ran.grader)
            found.weaknesses += (p for check in checks.by_running for p in check(ran.oracle))
            # With cases missing or a wrong reference, the figures would mislead.
            if checks.tries_mutants and not found.faults:
                measuring = measure_strength(ran.oracle, sandbox.runner(), deadline, progress)
                found.strength = run_sync(measuring)
    except InputError as error:  # only a long search gets this far, so the exercise can be used
        found.weaknesses += error.problems
    return found


def _checks_for(exercise: Exercise) -> _Checks:
    return _OF_TESTS if exercise.tests_for else _OF_CODE


def check_files(folder: Path) -> CheckResult:
    """What reading the folder shows. `serve` finds its errors by this and `check_code` too."""
    exercise, problems = inspect_exercise(folder)
    found = CheckResult(folder.name, exercise, missing_case_files(folder), [])
    for problem in problems:
        (found.weaknesses if isinstance(problem, Untranslated) else found.faults).append(problem)
    return found


@dataclass
class CodeResult:
    faults: list[Problem]
    oracle: Oracle | None = None
    grader: trial_runs.Grader | None = None


def check_code(
    exercise: Exercise, sandbox: Sandbox, progress: Progress = lambda _: None
) -> CodeResult:
    """The faults that running the exercise's own code shows."""
    found, checks = CodeResult([]), _checks_for(exercise)
    try:
        progress(Text("running the reference", "기준 풀이 실행 중"))
        found.oracle = _oracle(exercise, sandbox, found.faults)
        progress(Text("grading the starter and the reference", "시작 코드와 기준 풀이 채점 중"))
        found.grader = checks.grader(found.oracle, sandbox)
        found.faults += trial_runs.failing_answers(exercise, checks.must_pass, found.grader)
    except InputError as error:
        found.faults += error.problems
    return found


def _oracle(exercise: Exercise, sandbox: Sandbox, faults: list[Problem]) -> Oracle:
    """A wrongly stated expectation is a fault, and no reason to leave the rest unchecked."""
    try:
        return require_sound(exercise, sandbox)
    except InputError as error:
        faults += error.problems
    unstated = tuple(replace(case, authors_results={}) for case in exercise.cases)
    with watched():
        return Oracle(replace(exercise, cases=unstated), sandbox.runner())
