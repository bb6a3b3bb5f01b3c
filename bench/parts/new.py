"""How many of Exercism's exercises grade as their own tests do, once `fencepost new` has made them."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from ..classes import Class
from ..courses import public_course
from ..exercism import Brought, bring_over
from ..figure import Figure
from ..setting import Setting


def measure(setting: Setting) -> Iterator[Figure]:
    if not setting.public:
        return
    brought, given = bring_over(setting)
    right = [exercise for exercise in brought if _grades_rightly(exercise, setting)]
    what = f"Of {given} Exercism exercises, those in which the solution alone passes"
    yield Figure(what, len(right), "exercises")
    yield Figure(f"{what}, with every test", sum(not e.tests_left_out for e in right), "exercises")


def _grades_rightly(exercise: Brought, setting: Setting) -> bool:
    wrong = {f"wrong{number}": source for number, source in enumerate(exercise.wrong)}
    sources = {"right": exercise.solution} | wrong
    group = Class(exercise.name, exercise.name, public_course(setting), sources, frozenset(wrong))
    passed = group.passed(group.write(setting.folder / f"new-{exercise.name}", sources))
    if (passing := [name for name in passed if passed[name]]) != ["right"]:
        print(f"In {exercise.name}, these pass: {passing}", file=sys.stderr)
    return passing == ["right"]
