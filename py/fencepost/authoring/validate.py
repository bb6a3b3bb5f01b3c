"""Whether an exercise's own code works, so that no learner is the first to find out."""

from __future__ import annotations

from ..exercise.load import why_invalid
from ..exercise.model import Exercise
from ..judge.display import brief
from ..judge.oracle import Oracle
from ..problems import InputError, Problem
from ..text import Text


def require_sound(exercise: Exercise) -> Oracle:
    """Raises InputError for a broken exercise."""
    oracle = Oracle(exercise)
    generated = oracle.generated(0, oracle.search)
    for probe in generated:
        if reasons := why_invalid(exercise, probe.args):
            place = Text.same(f"{exercise.id}/generator.py ({brief(probe.args)})")
            raise InputError(*(Problem(place, reason) for reason in reasons))
    probes = [probe for _, probe in oracle.cases] + generated
    for variant in oracle.variants:
        variant.answer(probes[0])
    for stem, name in (("generator", "describe"), ("generator", "valid"), ("views", "steps")):
        if hook := exercise.code.hook(stem, name):
            for probe in probes:
                hook(**probe.args)
    if smaller := exercise.code.hook("generator", "smaller"):
        for probe in probes:
            next(iter(smaller(**probe.args)), None)
    return oracle
