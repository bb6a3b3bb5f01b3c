"""Names a mistake or a concept by behaviour, and only on evidence."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.exercise import Mistake
from ..model.observation import read_observation
from ..model.report import ConceptResult
from ..model.values import ANY, Raises, holds
from .examine import Evidence
from .session import Session
from .trial import Trial
from .variants import Variant, run_variants


def name_mistake(
    session: Session, evidence: Evidence, results: Sequence[ConceptResult]
) -> Mistake | None:
    """The one known mistake that accounts for every result."""
    groups = _in_telling_order(evidence)
    if not groups:
        return None
    exact, loose = {}, {}
    # Stopping at an exact fit is safe, as `check` reports mistakes that no case tells apart.
    for variants in _most_likely_first(session.oracle.variants, results):
        for variant in variants:
            if not all(_agrees(session, variant, group) for group in groups):
                continue
            # Over the cases alone: shrinking repeats one failure many times.
            unfixed = _left_open(variant, evidence.cases)
            unfixed = unfixed or _left_open(variant, evidence.explored)
            if not unfixed:
                exact[variant.mistake.id] = variant.mistake
            elif 2 * sum(trial.failed for trial in unfixed) > len(unfixed):
                loose[variant.mistake.id] = variant.mistake
        if exact:
            break
    names = list((exact or loose).values())
    return names[0] if len(names) == 1 else None


def _in_telling_order(evidence: Evidence) -> list[list[Trial]]:
    """A few wrong results first, as they rule out most variants. Empty if no mistake can fit."""
    trials = [*evidence.cases, *evidence.explored]
    wrong = [trial for trial in trials if trial.is_wrong and not trial.refused_in_another_way]
    right = [trial for trial in trials if not trial.failed]
    if not wrong or any(trial.outcome.runaway for trial in wrong):
        return []
    return [wrong[:1], wrong[1:8], right[: len(evidence.cases)], wrong[8:], right]


def _most_likely_first(
    variants: Sequence[Variant], results: Sequence[ConceptResult]
) -> list[list[Variant]]:
    """In groups, by how much of their concept was lost. Each that is tried has to be compiled."""
    lost = _shares_lost(results)
    groups: dict[float, list[Variant]] = {}
    for variant in variants:
        groups.setdefault(lost.get(variant.mistake.concept, 0), []).append(variant)
    return [groups[share] for share in sorted(groups, reverse=True)]


def evident_concept(
    session: Session, evidence: Evidence, results: Sequence[ConceptResult]
) -> str | None:
    """The only concept that fails, or whose known mistakes give the very result that is shown."""
    failing = {name for name, share in _shares_lost(results).items() if share > 0}
    shown = evidence.failure.trial if evidence.failure else None
    if shown and (shown.outcome.raised or shown.outcome.runaway):
        return None  # any slip can end in an exception
    if shown and session.oracle.variants:
        exact = [variant for variant in session.oracle.variants if not variant.may_be_loose]
        run_variants(exact, [shown.probe])
        alike = {variant.mistake.concept for variant in exact if _agrees(session, variant, [shown])}
        return alike.pop() if len(alike) == 1 and alike <= failing else None
    return failing.pop() if len(failing) == 1 < len(results) else None


def _left_open(variant: Variant, trials: Sequence[Trial]) -> list[Trial]:
    if not variant.may_be_loose:
        return []
    replies = variant.replies([trial.probe for trial in trials])
    return [
        trial
        for trial, reply in zip(trials, replies, strict=True)
        if '"any"' in reply
        and any(holds(outcome.result, ANY) for outcome in read_observation(reply))
    ]


def _shares_lost(results: Sequence[ConceptResult]) -> dict[str, float]:
    return {r.id: 1 - r.points / r.max_points for r in results if r.max_points}


def _agrees(session: Session, variant: Variant, trials: Sequence[Trial]) -> bool:
    replies = variant.replies([trial.probe for trial in trials])
    return all(
        reply == trial.reply or _answers_alike(session, reply, trial)
        for trial, reply in zip(trials, replies, strict=True)
    )


def _answers_alike(session: Session, reply: str, trial: Trial) -> bool:
    if reply == trial.probe.reply:
        return not trial.failed
    observation = read_observation(reply)
    if len(observation) > 1 or trial.probe.wanted[0].printed or trial.probe.written:
        mistaken = trial.probe.compare(observation)
        if mistaken.at != trial.at:
            return False
        result = mistaken.actual
    else:
        result = observation[0].result
    if trial.outcome.raised and result is ANY:
        return not trial.failed  # a crash is a fault of its own
    if type(result) is Raises:
        return result.types[0] in trial.outcome.raised
    return trial.probe.rules.difference(session.form.result(result), trial.actual) is None
