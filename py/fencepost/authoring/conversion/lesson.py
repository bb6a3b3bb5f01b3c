"""A first lesson: what to write, in the words of the solution's docstrings, and the examples."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from ...block_text import screen_text
from ...exercise.case_text import case_text
from ...feedback.screens import screen_lines
from ...model.exercise import Case
from ...model.program_run import ProgramRun
from ...text import Lang, Text
from .doctests import without_examples
from .module import Module
from .new_exercise import NewExercise
from .starter import starter_text

_TASK = Text("Write the following.", "아래 코드를 완성하세요.")
_PROGRAM = Text("Write a program.", "프로그램을 작성하세요.")
_TYPED = Text(
    "The examples show the screen, with the typed lines marked. Prompts are not compared.",
    "예제는 실행 화면이며, 입력한 줄에는 표시가 있습니다. 입력 안내 문구는 비교하지 않습니다.",
)
_EXAMPLES = Text("Examples", "예제")


def shown_examples(cases: Sequence[Case], exercise: NewExercise, lang: Lang) -> Iterator[str]:
    """A program's run as its screen, and any other case as at Python's prompt."""
    main = str(exercise.settings.get("main", f"{exercise.name}.py"))
    examples = [case for case in cases if case.tier == "example" and not case.snippet.test]
    for case in (replace(each, weight=None) for each in examples):
        run = ProgramRun.of_code(case.snippet.code)
        if run and (probe := exercise.probes([case]).get(case.name)):
            yield screen_text(screen_lines(probe.observation[0], run, main), lang) + "\n"
        else:
            yield case_text(case).partition("\n")[2]


def lesson_text(
    name: str, module: Module, stubs: list[ast.stmt], examples: Sequence[str], lang: Lang
) -> str:
    parts = [
        f"# {re.sub('[-_]+', ' ', name).capitalize()}",
        without_examples(ast.get_docstring(module.tree) or ""),
    ]
    has_screens = any(not example.startswith(">>>") for example in examples)
    if stubs:
        parts += [_TASK[lang], _block("python", starter_text(stubs, lang))]
    else:
        parts += [_PROGRAM[lang], _TYPED[lang] if has_screens else ""]
    if examples:
        parts += [f"## {_EXAMPLES[lang]}", _block("text", "\n".join(examples))]
    return "\n\n".join(filter(None, parts)) + "\n"


def _block(language: str, code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}{language}\n{code}{fence}"
