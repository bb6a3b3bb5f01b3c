"""An exercise's solutions and inputs as the requests of runner/requests.py."""

from __future__ import annotations

import json
import re
import sys

from ..model.exercise import DEFAULT_MAIN, Case, Exercise
from ..model.snippet import Snippet
from ..model.solution import Solution, Source
from ..runner.requests import ARGUMENTS, Load, Request, Run, Scan, Setup, pack
from .kept import public_tests, run_test_request


def setup_requests(exercise: Exercise) -> list[Request]:
    """For a `Connection`: what an interpreter needs before any solution of this exercise."""
    if not (exercise.uses_folder or exercise.today):
        return [*public_tests(exercise)]
    files = pack(exercise.public_files) if exercise.uses_folder else None
    return [Setup(files, exercise.today), *public_tests(exercise)]


def scan_requests(exercise: Exercise, solution: Solution) -> dict[str, Scan]:
    """By file, as in a `Frame`. There are none if the exercise forbids nothing."""
    if not exercise.forbidden:
        return {}
    files = {"": solution.text, **dict(solution.modules)}
    modules = {part for path in files for part in path.removesuffix(".py").split("/")}
    texts = "\n".join(files.values() if solution.modules else ())
    defined = re.findall(r"(?m)^(?:def|class) +(\w+)", texts)
    methods = re.findall(r"(?m)^[ \t]+def +(\w+)\((?:self|cls)\b", texts)
    supplied = sorted({*defined, *modules} - sys.stdlib_module_names)
    return {
        file: Scan(text, exercise.forbidden, exercise.is_program, supplied, methods)
        for file, text in files.items()
    }


def load_request(exercise: Exercise, source: Source, steps: int) -> Load:
    solution = Solution.of(source)
    is_learners_layout = solution.modules and exercise.main == DEFAULT_MAIN
    return Load(
        source=solution.text,
        names=exercise.subjects,
        helpers=exercise.prelude,
        typed=exercise.typed_while_loading,
        steps=steps,
        main=solution.path if is_learners_layout else exercise.runs_as,
        modules=solution.modules,
    )


def run_request(exercise: Exercise, snippet: Snippet, steps: int) -> Run:
    if snippet.test:
        return run_test_request(exercise, snippet, steps)
    policy = exercise.policy_for(snippet)
    lines, arguments = tuple(line.code for line in snippet.lines), ""
    if snippet.args is not None:
        # Data crosses faster than code that spells it out. Read back from JSON, no two arguments
        # share a list or a string.
        lines = (f"{snippet.lines[0].subject}(*{ARGUMENTS})",)
        arguments = pack(json.loads(snippet.key))
    preparing = len(snippet.split_files()[0])
    afresh = not policy.shares_state
    return Run(steps, afresh, lines, policy.prints_count, preparing=preparing, arguments=arguments)


def case_request(exercise: Exercise, case: Case, steps: int) -> Run:
    request = run_request(exercise, case.snippet, steps)
    if case.tier != "private" or not exercise.private_files:
        return request
    return request._replace(files=pack({p: exercise.files[p] for p in exercise.private_files}))
