"""Makes the two hosts look alike to learner code, so that both give it the same grade.

This is not the isolation, which each host provides.
"""

from __future__ import annotations

import builtins
import io
import os
import sys
import time
from typing import Any, NoReturn

from .errors import FILENAME
from .steps import Runaway

MAX_SLEEP = 5.0


class World:
    def __init__(self) -> None:
        self._level = False
        self._slept = 0.0

    def level(self) -> None:
        """Call it before each request."""
        self._slept = 0.0
        if self._level:
            return
        self._level = True
        sys.set_int_max_str_digits(0)
        sys.argv = [FILENAME]
        vars(builtins).update(open=_open, exit=sys.exit, quit=sys.exit)
        vars(io).update(open=_open)
        vars(os).update(open=_refuse, mkdir=_refuse, system=_refuse, _exit=sys.exit)
        vars(time).update(sleep=self._sleep)

    def _sleep(self, seconds: float) -> None:
        """Count the wait and skip it: a sleeper is judged at once, and alike on every machine."""
        self._slept += seconds
        if self._slept > MAX_SLEEP:
            raise Runaway("time")


def _open(file: Any, mode: str = "r", *_: Any, **__: Any) -> Any:
    """`open(0)` is a common way to read standard input."""
    if file not in (0, "/dev/stdin"):
        _refuse(file)
    return sys.stdin.buffer if "b" in mode else sys.stdin


def _refuse(name: object = "", *_: Any, **__: Any) -> NoReturn:
    raise PermissionError(str(name))
