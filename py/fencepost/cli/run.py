"""`fencepost run`: an exercise's reference on the user's own data."""

from __future__ import annotations

import gc
import json
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, TextIO

import typer
from typer.core import TyperCommand

from ..problems import InputError
from ..terminal import printable
from ..text import Lang
from .common import CourseOption, ExerciseArgument, LangOption, reporting_errors

if TYPE_CHECKING:
    from ..blocks import View


class DataCommand(TyperCommand):
    """A command that also takes the options that an exercise declares for its data."""

    ignore_unknown_options = True
    allow_extra_args = True

    def format_help(self, ctx: Any, formatter: Any) -> None:
        from ..exercise.course import load_course
        from .data_options import usage

        forms = [f"{each.id}: {form}" for each in load_course(None) for form in usage(each)]
        heading = "Data options go beside a CSV. They are named after the function's parameters:"
        self.epilog = "\n\n".join([heading, *forms])
        super().format_help(ctx, formatter)


def run(
    exercise: ExerciseArgument,
    data: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE] [DATA OPTIONS]",
            help="JSON, CSV or cells from a spreadsheet. Default: standard input.",
        ),
    ] = None,
    trace: Annotated[bool, typer.Option("--trace", help="Print the steps too.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    """Run an exercise's reference on your own data."""
    from ..exercise.course import find_exercise
    from ..intake.read import read
    from ..intake.reference_view import show
    from .data_options import data_text

    gc.disable()  # a long table makes many objects and no cycles, and the process ends soon
    with reporting_errors(lang):
        chosen = find_exercise(course, exercise)
        text, options = data_text(chosen, data or [])
        intake = read(chosen, text, options, command_line=True)
        _write(sys.stderr, (printable(note[lang]) for note in intake.notes))
        view = show(chosen, intake.args, intake.places)
        if view.problems:
            raise InputError(*view.problems)
        if trace:  # standard output stays valid JSON
            _write(sys.stderr if as_json else sys.stdout, _lines(view, lang, headline=False))
        result = [json.dumps(view.json)] if as_json else _lines(view, lang, headline=True)
        _write(sys.stdout, result)


def _lines(view: View, lang: Lang, *, headline: bool) -> Iterable[str]:
    """The result itself, or else everything that explains it: steps first, then notes."""
    from .block_lines import block_lines

    result = [block for block in view.blocks if block.kind in ("line", "rates")] or view.blocks[:1]
    others = [block for block in view.blocks if not any(block is shown for shown in result)]
    for block in result if headline else sorted(others, key=lambda block: block.kind == "note"):
        lines = list(block_lines(block, lang))
        yield from [*lines, ""] if lines and not headline else lines


def _write(stream: TextIO, lines: Iterable[str]) -> None:
    stream.writelines(f"{line}\n" for line in lines)
    stream.flush()  # here, Typer ends quietly if the pipe is closed
