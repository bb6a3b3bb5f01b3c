"""Gathers the commands. Each imports its machinery only when it runs, to keep start-up short."""

from __future__ import annotations

import gc
import io
import os
import sys
from typing import Annotated

import typer

from .. import __version__
from .case import add
from .check import check
from .common import LangOption, reporting_errors
from .export import export
from .grade import grade
from .help import IN_KOREAN, helped, translate_headings
from .new import init, new
from .run import DataCommand, run
from .site import build, serve

app = typer.Typer(
    help=helped(
        "Python practice in the browser that teaches boundary thinking.",
        "경계를 따지는 사고를 기르는, 브라우저에서 하는 파이썬 연습입니다.",
    ),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
app.command()(serve)
app.command()(build)
app.command(cls=DataCommand)(run)
app.command()(grade)
app.command()(init)
app.command()(new)
app.command()(check)
cases = typer.Typer(
    help=helped("Work on a course's cases.", "코스의 케이스를 다룹니다."), no_args_is_help=True
)
cases.command(cls=DataCommand)(add)
app.add_typer(cases, name="case")
app.command()(export)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fencepost {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    context: typer.Context,
    version: Annotated[
        bool,
        typer.Option(
            "--version",
            callback=_show_version,
            help=helped("Show the version and exit.", "버전을 보여 주고 끝냅니다."),
        ),
    ] = False,
    lang: LangOption = "en",
) -> None:
    os.environ["FENCEPOST_LANG"] = lang  # the default of the command's own --lang
    # For what fails while a command imports its machinery, such as the sandbox.
    context.with_resource(reporting_errors("ko" if IN_KOREAN else lang))


def main() -> None:
    sys.set_int_max_str_digits(0)
    gc.set_threshold(50_000)  # importing makes many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if IN_KOREAN and ("--help" in sys.argv or len(sys.argv) <= 2):  # it loads Rich, which is slow
        translate_headings()
    try:
        app()
    finally:
        gc.freeze()  # spares the collections at exit
