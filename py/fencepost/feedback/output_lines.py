"""Lines up two outputs whose differing lines are already marked."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence

from ..blocks import LinePair, Span

_LEFT_OUT = Span("…")


def paired_lines(expected: Sequence[Span], actual: Sequence[Span]) -> Iterator[LinePair]:
    wanted, got = deque(expected[::2]), deque(actual[::2])
    is_numbered = not got or got[0] != _LEFT_OUT
    number = 0
    while wanted or got:
        differs = any(side and side[0].differs for side in (wanted, got))
        one, other = (
            side.popleft().text if side and side[0].differs == differs else None
            for side in (wanted, got)
        )
        number += other is not None
        yield LinePair(number if is_numbered and other is not None else None, one, other, differs)
