"""Points: each concept's weight, shared equally among its cases, unless cases have weights."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from math import fsum

from ..model.exercise import Concept, Exercise
from ..model.report import MAX_SCORE, CaseResult, ConceptResult, Count

BEST_FAILING_SCORE = 95
"""A cap rather than a deduction, so that failing one more case can never raise a score."""


def count(cases: Iterable[CaseResult], *, examples: bool) -> Count:
    passed = [case.passed for case in cases if (case.tier == "example") == examples]
    return Count(sum(passed), len(passed))


def worth_of_cases(exercise: Exercise) -> list[float]:
    """The points of each, in order."""
    cases, weights = exercise.cases, {concept.id: concept.weight for concept in exercise.concepts}
    sizes = Counter(case.concept for case in cases)
    own = [1 if case.weight is None else case.weight for case in cases]
    if not (any(case.weight is not None for case in cases) and any(own)):
        own = [1 / sizes[case.concept] for case in cases]
    shares = [weights.get(case.concept, 1) * share for case, share in zip(cases, own, strict=True)]
    total = fsum(shares)
    return [MAX_SCORE * share / total for share in shares]


def by_concept(exercise: Exercise, cases: Sequence[CaseResult]) -> tuple[ConceptResult, ...]:
    scored = list(zip(cases, worth_of_cases(exercise), strict=True))
    groups = [(c, [pair for pair in scored if pair[0].concept == c.id]) for c in exercise.concepts]
    return tuple(_concept_result(concept, own) for concept, own in groups if own)


def _concept_result(concept: Concept, scored: list[tuple[CaseResult, float]]) -> ConceptResult:
    cases = [case for case, _ in scored]
    examples, hidden = count(cases, examples=True), count(cases, examples=False)
    points = round(fsum(worth for case, worth in scored if case.passed), 4)
    max_points = round(fsum(worth for _, worth in scored), 4)
    return ConceptResult(
        concept.id, concept.title, concept.weight, examples, hidden, points, max_points
    )


def score(concepts: Iterable[ConceptResult], *, passed: bool) -> int:
    # In whole numbers, as Python versions differ in how they add floats.
    earned = sum(round(concept.points * 10_000) for concept in concepts)
    return MAX_SCORE if passed else min((earned + 5_000) // 10_000, BEST_FAILING_SCORE)
