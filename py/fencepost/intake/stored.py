"""Checks a stored case. Apart from `read`, so that grading need not import the CSV machinery."""

from __future__ import annotations

from ..model.exercise import Exercise
from ..model.snippet import Args
from ..problems import InputError, Problem
from ..text import Text
from .declared import declared
from .diagnostics import Diagnostics
from .document import place_of
from .json_text import Checker
from .shapes import Record


def check_args(exercise: Exercise, args: Args) -> list[Problem]:
    """Why the arguments of a stored case are not valid input. Nothing is let pass with a note."""
    checker = Checker(Diagnostics())
    shape = Record(declared(exercise).shapes)
    try:
        checker.check(args, shape, ())
        for path in checker.ignored.values():
            unknown = Text("This key is not expected. Remove it.", "쓰지 않는 키입니다. 지우세요.")
            checker.diagnostics.refuse(place_of(path), unknown)
    except InputError as error:
        return list(error.problems)
    return checker.diagnostics.problems
