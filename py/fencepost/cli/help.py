"""The language of `--help`, which is needed before Typer has read any option."""

from __future__ import annotations

import os
import re
import sys
from typing import Any

import typer

from ..text import Lang

_ASKED = [os.environ.get("FENCEPOST_LANG"), *re.findall(r"--lang[= ](en|ko)\b", " ".join(sys.argv))]
LANG: Lang = "ko" if _ASKED[-1] == "ko" else "en"


def helped(en: str, ko: str) -> str:
    return ko if LANG == "ko" else en


def option(en: str, ko: str, *names: str, **settings: Any) -> Any:
    return typer.Option(*names, help=helped(en, ko), **settings)


def argument(metavar: str, en: str, ko: str) -> Any:
    return typer.Argument(metavar=metavar, help=helped(en, ko))


def translate_headings() -> None:
    """Typer has no Korean of its own, but keeps these words where they can be set."""
    from typer import rich_utils

    rich_utils.ARGUMENTS_PANEL_TITLE = "인자"
    rich_utils.OPTIONS_PANEL_TITLE = "옵션"
    rich_utils.COMMANDS_PANEL_TITLE = "명령"
    rich_utils.DEFAULT_STRING = "[기본값: {}]"
    rich_utils.ENVVAR_STRING = "[환경 변수: {}]"
    rich_utils.REQUIRED_LONG_STRING = "[필수]"
