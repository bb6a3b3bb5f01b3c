"""`fencepost run`: an exercise's reference on the user's own data."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer
from typer.core import TyperCommand

from ..problems import InputError
from ..terminal import printable
from ..text import Lang
from .common import CourseOption, ExerciseArgument, LangOption, reporting_errors
from .help import helped

if TYPE_CHECKING:
    from ..blocks import View
    from ..model.exercise import Exercise
    from ..model.snippet import Snippet

_CHARACTERS_A_SECOND = 200_000
"""Long data earns the reference more time, at a pace that any linear one keeps."""


class DataCommand(TyperCommand):
    """A command that also takes the options that an exercise declares for its data."""

    ignore_unknown_options = True
    allow_extra_args = True

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from ..exercise.course import load_course
        from .data_options import usage

        forms = [f"{each.id}: {form}" for each in load_course(None) for form in usage(each)]
        heading = helped(
            "Data options go beside a table. They are named after the function's parameters:",
            "표와 함께 쓰는 데이터 옵션입니다. 이름은 함수의 매개변수를 따릅니다.",
        )
        self.epilog = "\n\n".join([heading, *forms])
        super().format_help(ctx, formatter)


def run(
    exercise: ExerciseArgument,
    data: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE] [DATA OPTIONS]",
            help=helped(
                "JSON, Python, CSV, an .xlsx workbook, or a program's input. Default: standard input.",
                "JSON, 파이썬, CSV, .xlsx 통합 문서 또는 프로그램에 넣을 입력. 기본값은 표준 입력입니다.",
            ),
        ),
    ] = None,
    trace: Annotated[
        bool,
        typer.Option("--trace", help=helped("Print the steps too.", "처리 과정도 출력합니다.")),
    ] = False,
    as_json: Annotated[
        bool,
        typer.Option(
            "--json", help=helped("Print the result as JSON.", "결과를 JSON으로 출력합니다.")
        ),
    ] = False,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    from ..exercise.course import find_exercise
    from ..exercise.watchdog import MAX_SECONDS, watched
    from ..intake.read import read
    from ..intake.reference_view import can_show, show
    from .data_options import data_text

    gc.disable()  # a long table makes many objects and no cycles, and the process ends soon
    with reporting_errors(lang):
        chosen = find_exercise(course, exercise)
        text, options = data_text(chosen, data or [])
        seconds = MAX_SECONDS + len(text) // _CHARACTERS_A_SECOND
        intake = read(chosen, text, options, command_line=True)
        del text, options
        _write(sys.stderr, (printable(note[lang]) for note in intake.notes))
        if not can_show(chosen, intake.snippet):
            view = _in_the_sandbox(chosen, intake.snippet, lang)
        else:
            with watched(seconds):
                view = show(chosen, intake.args, intake.places)
        if view.problems:
            raise InputError(*view.problems)
        if trace:  # standard output stays valid JSON
            steps = replace(view, blocks=[*view.blocks, *intake.previews[:-1]])
            _write(sys.stderr if as_json else sys.stdout, _lines(steps, lang, headline=False))
        result = [json.dumps(view.json)] if as_json else _lines(view, lang, headline=True)
        _write(sys.stdout, result)


def _in_the_sandbox(exercise: Exercise, case: Snippet, lang: Lang) -> View:
    from ..feedback.case_view import case_view
    from ..judge.oracle import Oracle
    from ..judge.pasted import run_reference
    from ..model.protocol import run_sync
    from ..sandbox.host import Sandbox

    sandbox = Sandbox(lang)
    oracle = Oracle(exercise, sandbox.runner())
    run = run_sync(run_reference(oracle, case, sandbox.runner()))
    return case_view(case, run, oracle.exercise.main)


def _lines(view: View, lang: Lang, *, headline: bool) -> Iterable[str]:
    """The result itself, or else everything that explains it: steps first, then notes."""
    from ..block_text import block_lines

    kinds = ("line", "rates", "detail")
    result = [block for block in view.blocks if block.kind in kinds] or view.blocks[:1]
    others = [block for block in view.blocks if not any(block is shown for shown in result)]
    for block in result if headline else sorted(others, key=lambda block: block.kind == "note"):
        lines = list(block_lines(block, lang))
        yield from [*lines, ""] if lines and not headline else lines


def _write(stream: TextIO, lines: Iterable[str]) -> None:
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()  # here, Typer ends quietly if the pipe is closed
