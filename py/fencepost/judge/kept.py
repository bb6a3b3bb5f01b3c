"""What a runner needs for a teacher's own tests. It gets private ones only with a private case."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence

from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..runner.requests import Request, Run, Tests, pack


def tests_request(
    files: Mapping[str, bytes], names: Sequence[str], run_in: str, run_by: str
) -> Tests:
    return Tests(pack((dict(files), list(names), run_in, run_by)))


def public_tests(exercise: Exercise) -> list[Tests]:
    return [_tests(exercise, private=False)] if exercise.kept.public else []


def with_compiled_tests(setup: Sequence[Request], reply: str) -> list[Request]:
    """`reply` is that of the reference's interpreter to `CompiledTests`."""
    code = json.loads(reply).get("code", "")
    return [each._replace(compiled=code) if isinstance(each, Tests) else each for each in setup]


def run_test_request(exercise: Exercise, snippet: Snippet, steps: int) -> Run:
    is_private = any(case.snippet == snippet for case in exercise.cases_of("private"))
    own = _tests(exercise, private=True).packed if is_private else ""
    return Run(steps, False, (snippet.code,), prints_count=False, tests=own)


def _tests(exercise: Exercise, *, private: bool) -> Tests:
    cases = (case for case in exercise.cases if (case.tier == "private") == private)
    names = [case.snippet.test for case in cases if case.snippet.test]
    return tests_request(
        exercise.kept.seen_by(private=private), names, exercise.kept.run_in, exercise.kept.run_by
    )
