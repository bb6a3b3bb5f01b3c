"""Names a mistake by behaviour, and only when one known mistake accounts for every answer."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

from ..model.exercise import Concept, Mistake
from ..model.report import Advice, ConceptResult
from ..text import Text
from .answers import ANY, Raises, holds
from .oracle import Variant
from .session import Session
from .trial import Trial


def name_mistake(
    session: Session,
    cases: Sequence[Trial],
    explored: Sequence[Trial],
    results: Sequence[ConceptResult],
) -> Mistake | None:
    trials = [*cases, *explored]
    wrong = [trial for trial in trials if trial.failed and not trial.refused_in_another_way]
    if not wrong or any(trial.outcome.runaway for trial in wrong):
        return None
    # Wrong answers first: they rule out most variants at once.
    ordered = [*wrong, *(trial for trial in trials if not trial.failed)]
    # Each variant has to be compiled, so begin with the concepts that failed most. Stopping at an
    # exact fit is safe, as `check` reports two mistakes that the cases cannot tell apart.
    lost = _shares_lost(results)
    variants = sorted(session.oracle.variants, key=lambda v: -lost.get(v.mistake.concept, 0))
    exact, loose = {}, {}
    for _, equally_likely in groupby(variants, key=lambda v: lost.get(v.mistake.concept, 0)):
        for variant in equally_likely:
            if not all(_agrees(session, variant, trial) for trial in ordered):
                continue
            # Over the cases alone: shrinking repeats one failure many times.
            unfixed = _left_open(variant, cases) or _left_open(variant, explored)
            if not unfixed:
                exact[variant.mistake.id] = variant.mistake
            elif 2 * sum(trial.failed for trial in unfixed) > len(unfixed):
                loose[variant.mistake.id] = variant.mistake
        if exact:
            break
    names = list((exact or loose).values())
    return names[0] if len(names) == 1 else None


def _left_open(variant: Variant, trials: Sequence[Trial]) -> list[Trial]:
    return [t for t in trials if variant.may_be_loose and holds(variant.answer(t.probe), ANY)]


def _shares_lost(results: Sequence[ConceptResult]) -> dict[str, float]:
    return {result.id: 1 - result.points / result.max_points for result in results}


def _agrees(session: Session, variant: Variant, trial: Trial) -> bool:
    if variant not in trial.agreement:
        trial.agreement[variant] = _answers_alike(session, variant, trial)
    return trial.agreement[variant]


def _answers_alike(session: Session, variant: Variant, trial: Trial) -> bool:
    answer = variant.answer(trial.probe)
    if trial.outcome.raised and answer == ANY:
        return not trial.failed  # a crash is a fault of its own
    if type(answer) is Raises:
        return answer.types[0] in trial.outcome.raised
    return session.oracle.difference(session.as_graded(answer), trial.outcome.answer) is None


def likely_concept(
    session: Session, shown: Trial | None, results: Sequence[ConceptResult]
) -> Concept | None:
    """One whose cases fail and whose known mistakes give this same wrong answer, if there is one."""
    variants = session.oracle.variants
    exposed = [v for v in variants if shown and session.oracle.exposes(shown.probe, v)]
    alike = {v.mistake.concept for v in exposed if shown and _agrees(session, v, shown)}
    lost = _shares_lost(results)

    def evidence(concept: Concept) -> tuple[bool, bool, float, bool, int]:
        share = lost.get(concept.id, 0)
        touched = sum(variant.mistake.concept == concept.id for variant in exposed)
        failing = share > 0
        return (
            failing and concept.id in alike,
            failing and touched > 0,
            share,
            concept.id in alike,
            touched,
        )

    best = max(session.oracle.exercise.concepts, key=evidence)
    return best if any(evidence(best)) else None


def advise(concept: Concept, mistake: Mistake | None) -> Advice:
    about = Text(
        f"Read “{concept.title.en}” in the lesson again, and work out a small input by hand.",
        f"수업의 “{concept.title.ko}” 부분을 다시 읽고, 작은 입력의 답을 손으로 구해 보세요.",
    )
    if mistake:
        return Advice(concept.id, concept.title, mistake.title, (about, mistake.look, mistake.rule))
    look = Text(
        "Follow your code on that input, and find the first line where it parts from your working.",
        "그 입력으로 코드를 한 줄씩 따라가면서, 손으로 구한 과정과 처음 달라지는 줄을 찾아보세요.",
    )
    hints = (about, look, concept.rule) if concept.rule else (about, look)
    return Advice(concept.id, concept.title, None, hints)
