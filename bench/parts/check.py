"""`fencepost check` on the built-in exercises, and on those of Exercism's Python track."""

from __future__ import annotations

from collections.abc import Iterator
from statistics import median

from ..brought import bring_over
from ..courses import public_course
from ..figure import Figure
from ..process import COMMAND, timed
from ..setting import Setting


def measure(setting: Setting) -> Iterator[Figure]:
    for name in ("consume", "audit"):
        yield Figure(f"check {name}", timed(COMMAND, "check", name, one_core=False).ms / 1000, "s")
    if not setting.public:
        return
    brought, given = bring_over(setting, "exercism")
    course = ("--course", public_course(setting))
    seconds = {
        each.name: timed(COMMAND, "check", each.name, *course, one_core=False).ms / 1000
        for each in brought
    }
    what = f"check {len(seconds)} of {given} Exercism exercises"
    yield Figure(f"{what}: median", median(seconds.values()), "s")
    slowest = max(seconds, key=seconds.__getitem__)
    yield Figure(f"{what}: slowest (`{slowest}`)", seconds[slowest], "s")
