"""A JSON exercise handed in as a program: the arguments go in typed, and one line comes out."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from ..model.exercise import Exercise
from ..model.observation import Outcome, read_outcome
from ..model.snippet import RUN_PROGRAM
from ..model.values import ANY, Output, Placeholder, Raises
from ..runner.interpreter import ARGUMENTS, pack
from .trial import Probe, Trial


def program_request(probe: Probe | None, steps: int) -> str:
    typed = [json.dumps(probe.args)] if probe else []
    return json.dumps(["run", steps, False, [f"{RUN_PROGRAM}(*{ARGUMENTS})"], pack(typed), True])


def last_words(reply: str) -> Outcome:
    """With the words of its last printed line as the result."""
    outcome = read_outcome(reply)
    if type(outcome.result) is not Output:
        return outcome
    return replace(
        outcome, result="".join(outcome.result.lines[-1:]).split(), printed=outcome.result.text
    )


def as_words(exercise: Exercise, result: Any) -> Any:
    if type(result) in (Raises, Placeholder):
        return result
    try:
        words = exercise.code.find("reference", "line")(result).split()
    except Exception:  # a known mistake's result need not have the right shape
        return result
    return [ANY if word == repr(ANY) else word for word in words]


def program_trial(exercise: Exercise, probe: Probe, reply: str) -> Trial:
    outcome, expected = last_words(reply), as_words(exercise, probe.expected)
    found = probe.rules.difference(expected, outcome.result)
    return Trial(probe, reply, 0, outcome, expected, outcome.result, found)
