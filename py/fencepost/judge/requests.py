"""An exercise's solutions and inputs as the requests of runner/requests.py."""

from __future__ import annotations

import json

from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..model.solution import Solution, Source
from ..runner.requests import ARGUMENTS, Load, Request, Run, pack


def setup_requests(exercise: Exercise) -> list[Request]:
    """For a `Connection`: what an interpreter needs before any solution of this exercise."""
    return []


def load_request(exercise: Exercise, source: Source, steps: int) -> Load:
    solution = Solution.of(source)
    return Load(
        source=solution.text,
        names=exercise.subjects,
        helpers=exercise.prelude,
        typed=exercise.typed_while_loading,
        steps=steps,
        main=exercise.main,
        modules=solution.modules,
    )


def run_request(exercise: Exercise, snippet: Snippet, steps: int) -> Run:
    policy = exercise.policy_for(snippet)
    lines, arguments = tuple(line.code for line in snippet.lines), None
    if snippet.args is not None:
        # Data crosses faster than code that spells it out. Read back from JSON, no two arguments
        # share a list or a string.
        lines = (f"{snippet.lines[0].subject}(*{ARGUMENTS})",)
        arguments = pack(json.loads(snippet.key))
    return Run(steps, not policy.shares_state, lines, arguments, policy.prints_count)
