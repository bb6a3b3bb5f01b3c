"""A case for an exercise whose cases are Python: a few lines of it, or a program's typed input."""

from __future__ import annotations

import re

from ..model.exercise import Exercise
from ..model.program_run import ProgramRun
from ..model.snippet import RUN_PROGRAM, Snippet, parse_snippet
from ..problems import InputError
from .python_syntax import parse_python, without_prompts
from .quoting import listed


def read_python_case(exercise: Exercise, text: str) -> Snippet:
    """Nothing is run. Whoever runs the result does so where learners' code runs."""
    code = without_prompts(text)
    if exercise.is_program and not _is_code(exercise, text):
        code = _typed_run(text).code
    if not parse_python(code).body:
        raise _unrelated(exercise)
    snippet = parse_snippet(code)
    if snippet.needs & _callable_names(exercise) or imports_a_module(exercise, code):
        return snippet
    defined = {name for line in snippet.lines for name in line.defines}
    if own := [name for name in exercise.subjects if name in defined]:
        raise InputError.of(
            f"This defines or imports {listed(own)}, which the exercise provides. Keep only the lines that use it.",
            f"연습문제가 제공하는 이름을 정의하거나 import하고 있습니다: {listed(own)}. 그 이름을 사용하는 줄만 남기세요.",
        )
    raise _unrelated(exercise)


def imports_a_module(exercise: Exercise, text: str) -> bool:
    """Does it import one of the modules that stand beside a project's main one?"""
    paths = (path.removesuffix(".py") for path, _ in exercise.solution("reference").modules)
    modules = {part for path in paths for part in path.split("/")}
    imports = re.findall(r"(?m)^\s*(?:from|import) +([\w., ]+)", text)
    return any(modules.intersection(re.findall(r"\w+", names)) for names in imports)


def _typed_run(text: str) -> ProgramRun:
    try:
        return ProgramRun.of_text(text)
    except ValueError:
        raise InputError.of(
            "The command on the first line is not complete. Close its quotes.",
            "첫 줄의 명령이 끝나지 않았습니다. 따옴표를 닫으세요.",
        ) from None


def _callable_names(exercise: Exercise) -> set[str]:
    """What the learner writes, what helpers.py defines, and `run_program`."""
    helpers = exercise.sources.get("helpers", "")
    helped = re.findall(r"^(?:def |class )?(\w+) *[(:=]", helpers, re.MULTILINE)
    return {*exercise.subjects, *helped, *[RUN_PROGRAM] * exercise.is_program}


def _is_code(exercise: Exercise, text: str) -> bool:
    names = "|".join(_callable_names(exercise))
    return bool(re.search(rf"\A\s*>>>|\b(?:{names})\(", text)) or imports_a_module(exercise, text)


def _unrelated(exercise: Exercise) -> InputError:
    names = listed([*exercise.subjects, *[RUN_PROGRAM] * exercise.is_program])
    return InputError.of(
        f"This does not use the exercise. Write Python that calls {names}, as the examples do.",
        f"연습문제를 사용하지 않는 입력입니다. 예제처럼 다음을 호출하는 파이썬을 적으세요: {names}",
    )
