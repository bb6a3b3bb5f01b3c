"""Everything that `fencepost check` finds out about one exercise."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..exercise.fields import Untranslated
from ..exercise.lesson_links import lesson_links
from ..exercise.load import inspect_exercise
from ..exercise.validity import duplicate_cases
from ..exercise.watchdog import watched
from ..judge.oracle import Oracle
from ..model.exercise import Exercise
from ..problems import InputError, Problem
from ..sandbox.host import Sandbox
from . import lint, trial_runs
from .strength import Fate, measure_strength
from .validate import require_sound


@dataclass
class Checkup:
    name: str
    exercise: Exercise | None
    faults: list[Problem]
    """These break the exercise."""
    weaknesses: list[Problem]
    fates: list[Fate] = field(default_factory=list)

    @property
    def status(self) -> int:
        survivors = any(fate.suggestion is not None for fate in self.fates)
        return 2 if self.faults else int(bool(self.weaknesses) or survivors)


def check_exercise(folder: Path, sandbox: Sandbox) -> Checkup:
    exercise, problems = inspect_exercise(folder)
    found = Checkup(folder.name, exercise, [], [])
    for problem in problems:
        (found.weaknesses if isinstance(problem, Untranslated) else found.faults).append(problem)
    if exercise is None:
        return found
    found.weaknesses += [
        *duplicate_cases(exercise),
        *lint.concepts_without_cases(exercise),
        *lint.misspelt_concepts(exercise),
        *lint.gaps_in_lessons(exercise),
        *lesson_links(exercise, folder).problems,
        *trial_runs.wrong_steps(exercise, sandbox),
    ]
    try:
        oracle = _oracle(exercise, sandbox, found.faults)
        _check_with_reference(oracle, sandbox, found)
    except InputError as error:
        found.faults += error.problems
    found.faults = list(dict.fromkeys(found.faults))
    return found


def _oracle(exercise: Exercise, sandbox: Sandbox, faults: list[Problem]) -> Oracle:
    """A wrongly stated expectation is a fault, and no reason to leave the rest unchecked."""
    try:
        return require_sound(exercise, sandbox)
    except InputError as error:
        faults += error.problems
    unstated = tuple(replace(case, stated={}) for case in exercise.cases)
    with watched():
        return Oracle(replace(exercise, cases=unstated), sandbox.runner())


@watched()
def _check_with_reference(oracle: Oracle, sandbox: Sandbox, found: Checkup) -> None:
    if "starter" in oracle.exercise.sources:
        found.weaknesses += trial_runs.passing_starter(oracle, sandbox)
    found.weaknesses += [*lint.uncaught_mistakes(oracle), *lint.mistakes_alike(oracle)]
    found.faults += trial_runs.failing_reference(oracle, sandbox)
    if not found.faults:  # with cases missing or a wrong reference, the figures would mislead
        found.fates = measure_strength(oracle, sandbox)
