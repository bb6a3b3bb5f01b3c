"""Ready private cases, for an assignment that has none."""

from __future__ import annotations

from itertools import chain, zip_longest
from pathlib import Path

from ..exercise.case_record import missing_case_files
from ..exercise.course import exercise_folders, load_assignments
from ..exercise.load import inspect_exercise
from ..exercise.watchdog import watched
from ..judge.oracle import Oracle
from ..judge.trial import Probe
from ..model.assignment import Assignment
from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..sandbox.host import Sandbox
from .stock import stock_for

OFFERS = 3
SEED = 2
"""Not the site's."""
LONGEST = 600
"""In characters, as each goes on a command line."""


def without_private_cases(course: Path) -> list[Assignment]:
    folders = exercise_folders(course)
    return [
        assignment
        for assignment in load_assignments(course)
        if not any(_has_private_cases(folders[name]) for name in assignment.points)
    ]


def _has_private_cases(folder: Path) -> bool:
    """Also if this copy of the course lacks them, or if the task is to write tests."""
    exercise, _ = inspect_exercise(folder)
    is_here = exercise is not None and (exercise.cases_of("private") or exercise.tests_for)
    return bool(is_here or missing_case_files(folder, ("private",)))


@watched()
def private_offers(exercise: Exercise, sandbox: Sandbox) -> list[Snippet]:
    """Inputs whose results no site holds. They differ in what they call, and in their results."""
    stock = stock_for(exercise, sandbox.runner())
    oracle = Oracle(exercise, sandbox.runner(), seed=SEED)
    by_functions: dict[frozenset[str], dict[str, Probe]] = {}
    for probe in sorted(oracle.generated(0, oracle.search), key=lambda probe: -probe.steps):
        if stock.result(probe.snippet) is None and len(probe.snippet.code) <= LONGEST:
            by_functions.setdefault(probe.functions, {}).setdefault(probe.reply, probe)
    in_turn = chain.from_iterable(zip_longest(*(each.values() for each in by_functions.values())))
    return [probe.snippet for probe in in_turn if probe][: max(OFFERS, len(by_functions))]
