"""The language of `--help`, which is needed before Typer has read any option."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable
from typing import Any, TypeVar

_Command = TypeVar("_Command", bound=Callable[..., Any])

_ASKED = re.findall(r"--lang[= ](en|ko)\b", " ".join(sys.argv))
IN_KOREAN = (_ASKED[-1] if _ASKED else os.environ.get("FENCEPOST_LANG")) == "ko"


def helped(en: str, ko: str) -> str:
    return ko if IN_KOREAN else en


def summary(en: str, ko: str) -> Callable[[_Command], _Command]:
    """What `--help` says that a command does. Typer reads it from the docstring."""

    def describe(command: _Command) -> _Command:
        command.__doc__ = helped(en, ko)
        return command

    return describe


def translate_headings() -> None:
    """Typer has no Korean of its own, but keeps these words where they can be set."""
    from typer import rich_utils

    rich_utils.ARGUMENTS_PANEL_TITLE = "인자"
    rich_utils.OPTIONS_PANEL_TITLE = "옵션"
    rich_utils.COMMANDS_PANEL_TITLE = "명령"
    rich_utils.DEFAULT_STRING = "[기본값: {}]"
    rich_utils.ENVVAR_STRING = "[환경 변수: {}]"
    rich_utils.REQUIRED_LONG_STRING = "[필수]"
