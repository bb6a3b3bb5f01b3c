"""Ends an exercise's own code when someone's data sends it into an endless loop.

That code runs in the judge's worker, which nothing else would stop. The worker sends a signal
after each fixed amount of work (web/runtime/python/serve.ts), which does not slow the code.
"""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ..problems import InputError

SECONDS = 2
CHARACTERS_PER_SECOND = 50_000
"""Long data earns more time, at a pace that any linear code keeps."""
SIGNALS_PER_SECOND = 500
"""A signal comes after about 10,000 calls or rounds of a loop, or 100 uses of `str`."""
BACKSTOP_FACTOR = 10
"""One round can take any time, as on a huge number, and signals are then rare."""


class _Endless(BaseException):
    """Not an Exception, which the exercise would take for its own."""


@contextmanager
def limited(characters: int) -> Iterator[None]:
    """Both the time and the work must be used up, so that a busy machine ends nothing early."""
    seconds = SECONDS + characters / CHARACTERS_PER_SECOND
    began, signals = monotonic(), 0

    def count(*_: object) -> None:
        nonlocal signals
        signals += 1
        passed = monotonic() - began
        worked = max(signals / SIGNALS_PER_SECOND, passed / BACKSTOP_FACTOR)
        if min(passed, worked) > seconds:
            raise _Endless

    earlier = signal.signal(signal.SIGVTALRM, count)
    try:
        yield
    except _Endless:
        raise InputError.of(
            "The reference does not finish on this within the limits. Try smaller values.",
            "기준 풀이가 이 입력에서는 제한 안에 끝나지 않습니다. 더 작은 값을 넣어 보세요.",
        ) from None
    finally:
        signal.signal(signal.SIGVTALRM, earlier)
