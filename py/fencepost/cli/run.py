"""`fencepost run`: an exercise's reference on the user's own data."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Iterable
from typing import Annotated, TextIO

from ..block_text import block_lines
from ..blocks import Block, View
from ..exercise.course import find_exercise
from ..exercise.watchdog import MAX_SECONDS, watched
from ..intake.reference_view import can_show, show
from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..problems import raise_any
from ..text import Lang
from .common import CourseOption, ExerciseArgument, LangOption
from .data_options import DataCommand, data_text, read_data
from .help import argument, option

__all__ = ["DataCommand", "run"]

_CHARACTERS_A_SECOND = 200_000
"""Long data earns the reference more time, at a pace that any linear one keeps."""
_RESULT_KINDS = ("line", "rates", "detail")
_DATA = argument(
    "[FILE] [DATA OPTIONS]",
    "JSON, Python, CSV, an .xlsx workbook, or a program's input. Default: standard input.",
    "JSON, 파이썬, CSV, .xlsx 통합 문서 또는 프로그램에 넣을 입력. 기본값은 표준 입력입니다.",
)
_TRACE = option("Print the steps too.", "처리 과정도 출력합니다.", "--trace")
_JSON = option("Print the result as JSON.", "결과를 JSON으로 출력합니다.", "--json")


def run(
    exercise: ExerciseArgument,
    data: Annotated[list[str] | None, _DATA] = None,
    trace: Annotated[bool, _TRACE] = False,
    as_json: Annotated[bool, _JSON] = False,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    gc.disable()  # a long table makes many objects and no cycles, and the process ends soon
    chosen = find_exercise(course, exercise)
    text, options = data_text(chosen, data or [])
    seconds = MAX_SECONDS + len(text) // _CHARACTERS_A_SECOND
    intake = read_data(chosen, text, options, lang)
    del text, options
    if can_show(chosen, intake.snippet):
        with watched(seconds):
            view = show(chosen, intake.args, intake.places)
    else:
        view = _in_the_sandbox(chosen, intake.snippet, lang)
    raise_any(view.problems)
    result = [block for block in view.blocks if block.kind in _RESULT_KINDS] or view.blocks[:1]
    if trace:  # standard output stays valid JSON
        steps = [block for block in view.blocks if not any(block is each for each in result)]
        lines = _trace([*steps, *intake.previews[:-1]], lang)
        _write(sys.stderr if as_json else sys.stdout, lines)
    lines = (line for block in result for line in block_lines(block, lang))
    _write(sys.stdout, [json.dumps(view.json)] if as_json else lines)


def _in_the_sandbox(exercise: Exercise, case: Snippet, lang: Lang) -> View:
    from ..feedback.case_view import case_view
    from ..judge.oracle import Oracle
    from ..judge.pasted import run_reference
    from ..model.protocol import run_sync
    from ..sandbox.host import Sandbox

    sandbox = Sandbox(lang)
    oracle = Oracle(exercise, sandbox.runner())
    run = run_sync(run_reference(oracle, case, sandbox.runner()))
    return case_view(case, run, oracle.exercise.runs_as)


def _trace(blocks: Iterable[Block], lang: Lang) -> Iterable[str]:
    """Steps first, then notes, with an empty line after each."""
    for block in sorted(blocks, key=lambda block: block.kind == "note"):
        if lines := list(block_lines(block, lang)):
            yield from [*lines, ""]


def _write(stream: TextIO, lines: Iterable[str]) -> None:
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()  # here, Typer ends quietly if the pipe is closed
