"""Points: each concept's weight, shared equally among its cases."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from ..model.exercise import Concept
from ..model.report import MAX_SCORE, CaseResult, ConceptResult, Count

BEST_FAILING_SCORE = 95
"""A cap rather than a deduction, so that failing one more case can never raise a score."""


def count(cases: Iterable[CaseResult], *, examples: bool) -> Count:
    passed = [case.passed for case in cases if (case.tier == "example") == examples]
    return Count(sum(passed), len(passed))


def by_concept(
    concepts: Sequence[Concept], cases: Sequence[CaseResult]
) -> tuple[ConceptResult, ...]:
    groups = [(concept, [c for c in cases if c.concept == concept.id]) for concept in concepts]
    total_weight = sum(concept.weight for concept, own in groups if own)
    return tuple(
        _concept_result(concept, own, MAX_SCORE * concept.weight / total_weight)
        for concept, own in groups
        if own
    )


def _concept_result(concept: Concept, cases: list[CaseResult], worth: float) -> ConceptResult:
    share = sum(case.passed for case in cases) / len(cases)
    examples, hidden = count(cases, examples=True), count(cases, examples=False)
    points, max_points = round(worth * share, 4), round(worth, 4)
    return ConceptResult(
        concept.id, concept.title, concept.weight, examples, hidden, points, max_points
    )


def score(concepts: Iterable[ConceptResult], *, passed: bool) -> int:
    # In whole numbers, as Python versions differ in how they add floats.
    earned = sum(round(concept.points * 10_000) for concept in concepts)
    return MAX_SCORE if passed else min((earned + 5_000) // 10_000, BEST_FAILING_SCORE)
