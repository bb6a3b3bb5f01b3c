"""Whether an exercise's own code works, so that no learner is the first to find out."""

from __future__ import annotations

from ..exercise.validity import why_invalid
from ..exercise.watchdog import watched
from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..judge.display import cut
from ..judge.oracle import DERIVED_STEPS, Oracle
from ..judge.search.inputs import Inputs
from ..model.exercise import Exercise
from ..model.snippet import Snippet
from ..problems import InputError, Problem
from ..sandbox.host import Sandbox
from ..text import Text

STEADY_CASES = 8


@watched()
def require_sound(exercise: Exercise, sandbox: Sandbox) -> Oracle:
    """Raises InputError for a broken exercise. Derived inputs are ours, so they cannot break one."""
    oracle = Oracle(exercise, sandbox.runner())
    _require_steady(oracle)
    snippets = [case.snippet for case in exercise.cases]
    if "generator" in exercise.sources:
        snippets += _sound_generated(oracle)
    for variant in oracle.variants:
        _require_working(oracle, variant.mistake.id, variant.source)
    every_args = [snippet.args for snippet in snippets if snippet.args is not None]
    for stem, name in (("generator", "describe"), ("generator", "valid"), ("views", "steps")):
        if hook := exercise.code.hook(stem, name):
            for args in every_args:
                hook(**args)
    if smaller := exercise.code.hook("generator", "smaller"):
        for args in every_args:
            next(iter(smaller(**args)), None)
    return oracle


def _require_steady(oracle: Oracle) -> None:
    """Every interpreter starts alike, so only a second run in the same one shows chance at work."""
    exercise = oracle.exercise
    light = [(case, probe) for case, probe in oracle.cases if probe.steps < DERIVED_STEPS]
    requests = [probe.request for _, probe in light[:STEADY_CASES]]
    replies = oracle.trusted.replies(exercise.sources["reference"], requests)
    for (case, probe), reply in zip(light, replies, strict=False):
        if probe.judge(reply).failed:
            message = Text(
                "The reference gives another result when this case runs again. Take out what it leaves to chance or keeps between calls.",
                "이 케이스를 다시 실행하면 기준 풀이의 결과가 달라집니다. 난수나 호출 사이에 남는 상태를 없애세요.",
            )
            raise InputError(Problem(exercise.place_of(case), message))


def _require_working(oracle: Oracle, mistake: str, source: str) -> None:
    loaded = oracle.trusted.loaded(source)
    if loaded.failed or (oracle.exercise.subjects and not loaded.found):
        what = ": ".join([*loaded.outcome.raised[:1], loaded.outcome.message])
        raise InputError.of(
            f"With this variant, the reference does not load ({what}). Correct the variant.",
            f"이 variant를 적용하면 기준 풀이를 불러올 수 없습니다({what}). variant를 고치세요.",
            place=f"{oracle.exercise.id}/mistakes.toml ({mistake})",
        )


def _sound_generated(oracle: Oracle) -> list[Snippet]:
    exercise = oracle.exercise
    first, second = (
        [snippet for index in range(DEFAULT_SEARCH) if (snippet := inputs.make(index))]
        for inputs in (Inputs(exercise, DEFAULT_SEED), Inputs(exercise, DEFAULT_SEED))
    )
    if first != second or not exercise.code.hook("generator", "generate"):
        raise InputError.of(
            "Define `generate(rng, index)`, and take all its chance from `rng`, so that grades repeat.",
            "`generate(rng, index)`를 정의하고, 채점 결과가 늘 같도록 난수는 `rng`에서만 뽑으세요.",
            place=f"{exercise.id}/generator.py",
        )
    answered = {probe.snippet for probe in oracle.probes(first)}
    for snippet in first:
        reasons = why_invalid(exercise, snippet.args)
        try:
            if not reasons and snippet not in answered:
                oracle.probe(snippet)
        except InputError as error:
            reasons = [problem.text() for problem in error.problems]
        if reasons:
            place = Text.same(f"{exercise.id}/generator.py ({cut(snippet.code, 200)})")
            raise InputError(*(Problem(place, reason) for reason in reasons))
    return first
