"""Whether an exercise's own code works, so that no learner is the first to find out."""

from __future__ import annotations

from ..exercise.load import why_invalid
from ..exercise.watchdog import watched
from ..judge.defaults import DEFAULT_SEARCH
from ..judge.display import brief
from ..judge.oracle import Oracle, Probe
from ..model.exercise import Exercise
from ..problems import InputError, Problem
from ..text import Text


@watched()
def require_sound(exercise: Exercise) -> Oracle:
    """Raises InputError for a broken exercise."""
    oracle = Oracle(exercise)
    generated = oracle.generated(0, oracle.search)
    if "generator" in exercise.sources:
        _require_repeatable(exercise, generated)
    for probe in generated:
        if reasons := why_invalid(exercise, probe.args):
            place = Text.same(f"{exercise.id}/generator.py ({brief(probe.args)})")
            raise InputError(*(Problem(place, reason) for reason in reasons))
    probes = [probe for _, probe in oracle.cases] + generated
    for variant in oracle.variants:
        for _, probe in oracle.cases:
            variant.answer(probe)
    for stem, name in (("generator", "describe"), ("generator", "valid"), ("views", "steps")):
        if hook := exercise.code.hook(stem, name):
            for probe in probes:
                hook(**probe.args)
    if smaller := exercise.code.hook("generator", "smaller"):
        for probe in probes:
            next(iter(smaller(**probe.args)), None)
    return oracle


def _require_repeatable(exercise: Exercise, generated: list[Probe]) -> None:
    again = Oracle(exercise).generated(0, DEFAULT_SEARCH)
    if not generated or [probe.text for probe in generated] != [probe.text for probe in again]:
        raise InputError.of(
            "Define `generate(rng, index)`, and take all its chance from `rng`, so that grades repeat.",
            "`generate(rng, index)`를 정의하고, 채점 결과가 늘 같도록 난수는 `rng`에서만 뽑으세요.",
            place=f"{exercise.id}/generator.py",
        )
