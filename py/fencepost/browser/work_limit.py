"""Ends an exercise's own code when someone's data sends it into an endless loop.

That code runs in the judge's worker, which nothing else would stop. The worker sends a signal
after every so many steps (web/runtime/python/serve.ts), so counting them costs the code nothing.
"""

from __future__ import annotations

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ..problems import InputError

STEPS = 10_000_000
"""A step is a call, or one round of a loop."""
STEPS_PER_CHARACTER = 100
STEPS_PER_SIGNAL = 10_000
FEWEST_STEPS_PER_SECOND = 500_000
"""A step on a huge number or list can take any time, so the clock counts too."""


class _Endless(BaseException):
    """Not an Exception, which the exercise would take for its own."""


@contextmanager
def limited(characters: int) -> Iterator[None]:
    """Long data earns more steps, at a pace that any linear code keeps."""
    left = STEPS + STEPS_PER_CHARACTER * characters
    deadline = monotonic() + left / FEWEST_STEPS_PER_SECOND

    def count(*_: object) -> None:
        nonlocal left
        left -= STEPS_PER_SIGNAL
        if left < 0 or monotonic() > deadline:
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
