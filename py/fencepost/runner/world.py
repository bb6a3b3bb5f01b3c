"""Makes the two hosts look alike to learner code, so that both give it the same grade.

This is not the isolation, which each host provides.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
from typing import Any, NoReturn

from .errors import FILENAME


def level_the_world() -> None:
    sys.set_int_max_str_digits(0)
    sys.argv = [FILENAME]
    vars(builtins).update(open=_open, exit=sys.exit, quit=sys.exit)
    vars(io).update(open=_open)
    vars(os).update(open=_refuse, mkdir=_refuse, system=_refuse)


def _open(file: Any, mode: str = "r", *_: Any, **__: Any) -> Any:
    """`open(0)` is a common way to read standard input."""
    if file not in (0, "/dev/stdin"):
        _refuse(file)
    return sys.stdin.buffer if "b" in mode else sys.stdin


def _refuse(name: object = "", *_: Any, **__: Any) -> NoReturn:
    raise PermissionError(str(name))
