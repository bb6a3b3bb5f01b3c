"""Everything that `fencepost check` finds out about one exercise."""

from __future__ import annotations

import time
from collections.abc import Iterator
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


@dataclass
class CheckResult:
    name: str
    exercise: Exercise | None
    faults: list[Problem]
    """These break the exercise."""
    weaknesses: list[Problem]
    oracle: Oracle | None = None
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
    exercise = found.exercise
    if exercise is None:
        return found
    found.weaknesses += [
        *(() if exercise.tests_for else _weak_cases(exercise)),
        *lint.gaps_in_lessons(exercise),
        *lesson_links(exercise, folder).problems,
        *trial_runs.wrong_steps(exercise, sandbox),
    ]
    ran = check_code(exercise, sandbox, progress)
    found.faults = list(dict.fromkeys(found.faults + ran.faults))
    if ran.oracle is None:
        return found
    ignore_private_files(folder, ran.oracle.exercise)
    try:
        with watched():
            found.weaknesses += _weak_code(ran.oracle, sandbox)
            # With cases missing or a wrong reference, the figures would mislead. The cases of an
            # exercise of tests are another's, which has its own check.
            if not (found.faults or exercise.tests_for):
                measuring = measure_strength(ran.oracle, sandbox.runner(), deadline, progress)
                found.strength = run_sync(measuring)
    except InputError as error:  # only a long search gets this far, so the exercise can be used
        found.weaknesses += error.problems
    return found


def _weak_cases(exercise: Exercise) -> Iterator[Problem]:
    yield from duplicate_cases(exercise)
    yield from lint.concepts_without_cases(exercise)
    yield from lint.misspelt_concepts(exercise)


def _weak_code(oracle: Oracle, sandbox: Sandbox) -> Iterator[Problem]:
    if "starter" in oracle.exercise.sources:
        yield from trial_runs.passing_starter(oracle, sandbox)
    if not oracle.exercise.tests_for:
        yield from lint.uncaught_mistakes(oracle)
        yield from lint.mistakes_alike(oracle)
        yield from lint.endless_mistakes(oracle)


def check_files(folder: Path) -> CheckResult:
    """What reading the folder shows. `serve` finds its errors by this and `check_code` too."""
    exercise, problems = inspect_exercise(folder)
    found = CheckResult(folder.name, exercise, missing_case_files(folder), [])
    for problem in problems:
        (found.weaknesses if isinstance(problem, Untranslated) else found.faults).append(problem)
    return found


def check_code(
    exercise: Exercise, sandbox: Sandbox, progress: Progress = lambda _: None
) -> CheckResult:
    """The faults that running the exercise's own code shows."""
    found = CheckResult(exercise.id, exercise, [], [])
    try:
        progress(Text("running the reference", "기준 풀이 실행 중"))
        found.oracle = _oracle(exercise, sandbox, found.faults)
        progress(Text("grading the starter and the reference", "시작 코드와 기준 풀이 채점 중"))
        with watched():
            found.faults += trial_runs.failing_reference(found.oracle, sandbox)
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
