"""What an exercise's inputs.py says against an input."""

from __future__ import annotations

from ..model.exercise import Case, Exercise
from ..model.snippet import Args
from ..problems import Problem
from ..text import Text


def why_invalid(exercise: Exercise, args: Args | None) -> list[Text]:
    """A learner may assume valid input, so grading on any other would give wrong grades."""
    if args is None or "inputs" not in exercise.sources:
        return []
    from ..intake.stored import check_args

    if problems := check_args(exercise, args):
        return [problem.text() for problem in problems]
    ungradable = exercise.code.hook("inputs", "ungradable")
    return [why] if ungradable and (why := ungradable(**args)) else []


def invalid_case(exercise: Exercise, case: Case) -> list[Problem]:
    return [Problem(exercise.place_of(case), why) for why in why_invalid(exercise, case.args)]
