"""Ends an exercise's own code when a typed value sends it into an endless loop.

That code runs in the judge's worker, which nothing else would stop.
"""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

from ..model.code import PACKAGE_PREFIX
from ..problems import InputError

MAX_STEPS = 2_000_000


class _Endless(BaseException):
    """Not an Exception, which the exercise would take for its own."""


@contextmanager
def counted() -> Iterator[None]:
    """A step is a line. Counting makes the code many times slower, so it is for small data."""
    left = MAX_STEPS

    def step(*_: object) -> Any:
        nonlocal left
        left -= 1
        if left < 0:
            raise _Endless
        return step

    def entered(frame: FrameType, *_: object) -> Any:
        return step() if str(frame.f_globals.get("__name__")).startswith(PACKAGE_PREFIX) else None

    earlier = sys.gettrace()
    sys.settrace(entered)
    try:
        yield
    except _Endless:
        raise InputError.of(
            "The reference does not finish on this within the limits. Try smaller values.",
            "기준 풀이가 이 입력에서는 제한 안에 끝나지 않습니다. 더 작은 값을 넣어 보세요.",
        ) from None
    finally:
        sys.settrace(earlier)
