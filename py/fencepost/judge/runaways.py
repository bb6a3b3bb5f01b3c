"""The one rule for code that runs on.

Each input first gets a *first look*: a small count of steps, which costs little and ends alike on
every machine. A run that is cut off there may be endless or only slow, and only the full time can
tell. But that time is dear, so it is given by `next_to_try`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

Fate = Literal["waiting", "finished", "ran away"]

SAMPLES = 3
TIMES_THE_REFERENCE = 50
STEPS_PER_SECOND = 200_000
"""So few that counting them uses up little of the limit."""


def first_look_steps(base: int, reference_steps: int, seconds: float) -> int:
    steps = base + TIMES_THE_REFERENCE * reference_steps
    return min(steps, max(1, int(STEPS_PER_SECOND * seconds)))


def next_to_try(fates: Sequence[Fate], samples: int = SAMPLES) -> int | None:
    """Which of one function's cut-off inputs, smallest first, gets the full time next.

    The smallest, the largest and the middle one do. If any of them finishes, the function is slow
    and not stuck, and they all do.
    """
    sampled = (0, len(fates) - 1, len(fates) // 2)[:samples]
    turns = range(len(fates)) if "finished" in fates else sampled
    return next((turn for turn in turns if fates[turn] == "waiting"), None)
