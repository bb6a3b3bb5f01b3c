"""Gathers the commands. Only the one that is run gets imported, which keeps start-up short."""

from __future__ import annotations

import gc
import io
import os
import sys
from importlib import import_module
from typing import Annotated

import typer

from .. import __version__
from .common import LangOption, reporting_errors
from .help import LANG, helped, option, translate_headings

COMMANDS = {
    "serve": helped(
        "Serve the site on this computer. Edits to the course show on reload.",
        "이 컴퓨터에서 사이트를 엽니다. 코스를 고친 뒤 새로 고치면 바로 반영됩니다.",
    ),
    "build": helped(
        "Write the static site, ready for any web host.",
        "어느 웹 호스팅에나 올릴 수 있는 정적 사이트를 만듭니다.",
    ),
    "run": helped(
        "Run an exercise's reference on your own data.",
        "내 데이터로 연습문제의 기준 풀이를 실행합니다.",
    ),
    "grade": helped(
        "Grade one submission or a whole class, each in a sandbox of its own.",
        "제출물 하나 또는 학급 전체를 각각 별도의 샌드박스에서 채점합니다.",
    ),
    "init": helped(
        "Make a course folder with copies of the built-in exercises.",
        "내장 연습문제의 사본이 든 코스 폴더를 만듭니다.",
    ),
    "new": helped(
        "Add an exercise to a course, from your solution and tests or from a template.",
        "풀이와 테스트로, 또는 기본 틀로 코스에 연습문제를 추가합니다.",
    ),
    "check": helped(
        "Find what is wrong with an exercise, and measure how much its cases catch.",
        "연습문제의 잘못된 곳을 찾고, 케이스가 실수를 얼마나 잡아내는지 잽니다.",
    ),
    "export": helped(
        "Write an autograder to upload to Gradescope. Its feedback is in the language of --lang.",
        "Gradescope에 올릴 자동 채점기를 만듭니다. 피드백 언어는 --lang을 따릅니다.",
    ),
    "case": helped("Work on a course's cases.", "코스의 케이스를 다룹니다."),
}
_MODULES = {"serve": "site", "build": "site", "init": "new"}
"""Each other command is in the module of its own name."""


def app_for(asked: str | None) -> typer.Typer:
    """The other commands are there only to be listed by `--help`."""
    about = helped(
        "Python practice in the browser that teaches boundary thinking.",
        "경계를 따지는 사고를 기르는, 브라우저에서 하는 파이썬 연습입니다.",
    )
    app = typer.Typer(
        help=about, no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False
    )
    app.callback()(_options)
    for name, summary in COMMANDS.items():
        if name != asked:
            app.command(name, help=summary)(lambda: None)
            continue
        module = import_module(f"{__package__}.{_MODULES.get(name, name)}")
        if isinstance(command := getattr(module, name), typer.Typer):
            app.add_typer(command, name=name, help=summary, no_args_is_help=True)
        else:
            app.command(help=summary, cls=getattr(module, "DataCommand", None))(command)
    return app


def _show_version(asked: bool) -> None:
    if asked:
        print(f"fencepost {__version__}")
        raise typer.Exit


_VERSION = option(
    "Show the version and exit.", "버전을 보여 주고 끝냅니다.", "--version", callback=_show_version
)


def _options(version: Annotated[bool, _VERSION] = False, lang: LangOption = "en") -> None:
    os.environ["FENCEPOST_LANG"] = lang  # the default of the command's own --lang


def main() -> None:
    sys.set_int_max_str_digits(0)
    gc.set_threshold(50_000)  # importing makes many objects and no garbage
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if LANG == "ko" and ("--help" in sys.argv or len(sys.argv) <= 2):  # Rich is slow to load
        translate_headings()
    try:
        with reporting_errors(LANG):
            app_for(next((word for word in sys.argv[1:] if word in COMMANDS), None))()
    finally:
        gc.freeze()  # spares the collections at exit
