"""The one rule for code that runs on.

Each input first gets a *first look*: a small count of steps, which costs little and ends alike on
every machine. A run that is cut off there may be endless or only slow, and only the full time can
tell. But that time is dear, so it is given by `next_to_try`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

Fate = Literal["waiting", "late", "finished", "ran away"]
"""late: it did not finish in a short time."""

SHORT_TIME = 1 / 3
"""As a share of the full time."""
SMALL = 12
"""On inputs below this size, even a very slow method is quick."""
TIMES_THE_REFERENCE = 50
STEPS_PER_SECOND = 200_000
"""So few that counting them uses up little of the limit."""


def steps_beside(reference_steps: int, base: int) -> int:
    """In round thousands, so that the requests for most inputs begin alike."""
    return base + TIMES_THE_REFERENCE * reference_steps // 1_000 * 1_000


def first_look_steps(base: int, reference_steps: int, seconds: float) -> int:
    return min(steps_beside(reference_steps, base), max(1, int(STEPS_PER_SECOND * seconds)))


def next_to_try(fates: Sequence[Fate], *, sample: bool = True) -> tuple[int, float] | None:
    """Which of one function's cut-off inputs, smallest first, runs next, and its share of the time.

    The smallest gets the full time. If it runs away, the largest and the middle one are sampled in
    a short time. Once any finishes, the function is slow and not stuck, and all get the full time.
    """
    if "finished" in fates:
        return next(((n, 1) for n, fate in enumerate(fates) if fate in ("waiting", "late")), None)
    if "ran away" not in fates:
        return 0, 1
    samples = (len(fates) - 1, len(fates) // 2) if sample else ()
    return next(((n, SHORT_TIME) for n in samples if fates[n] == "waiting"), None)
