"""Runs one submission on the cases and on generated inputs.

Every call that may be shown is made before the first hidden case is sent, or in a new
interpreter. So learner code cannot keep a hidden input and print it later.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .failure_search import FailingInput, FailureSearch
from .session import Session
from .trial import Trial

SECOND_SEARCH_FACTOR = 8


@dataclass(frozen=True)
class Evidence:
    cases: Sequence[Trial]
    """In the exercise's order, as far as they ran."""
    explored: Sequence[Trial]
    searched: int
    failure: FailingInput | None


async def examine(session: Session) -> Evidence:
    """For a session that has loaded."""
    oracle, exercise = session.oracle, session.oracle.exercise
    probes, shown = [probe for _, probe in oracle.cases], len(exercise.cases_of("example"))
    examples = await session.look(probes[:shown], session.budget())

    search, failure = FailureSearch(session, examples), None
    # Inputs that do not count must not change a score, so they never go between cases that share
    # their state.
    is_harmless = all(probe.request.afresh for probe in probes)
    is_needed = exercise.graded_search or (is_harmless and _a_case_failed(examples))
    if oracle.search and is_needed:
        search.focus([trial for trial in examples if trial.failed])
        failure = await search.explore(oracle.search)

    trials = examples + await session.look(probes[shown:], session.budget())
    trials = await session.settle(trials, session.budget(), shown=shown)

    search.focus([trial for trial in trials if trial.is_wrong])
    if failure and not search.is_in_focus(failure.trial):
        failure = None
    has_failed = _a_case_failed(trials)
    is_in_doubt = exercise.graded_search and search.has_undecided
    if oracle.search and not failure and (has_failed or is_in_doubt):
        session.connection.restart()
        search.learn(trials[:shown])
        failure = await search.explore(oracle.search, patient=True)
        if not failure and has_failed:
            failure = await _search_further(search, trials)
    if not failure:
        kept = (t for t in trials[:shown] if t.probe.snippet.test and t.is_wrong)
        failure = next(map(FailingInput, kept), None)
    explored = [*search.generated, *([failure.trial] if failure else [])]
    return Evidence(trials, explored, len(search.generated), failure)


def _a_case_failed(trials: Sequence[Trial]) -> bool:
    """A kept test says itself why it fails, and has an input to vary only in its sample calls."""
    snippets = (trial.probe.snippet for trial in trials if trial.failed)
    return any(snippet.sample_calls or not snippet.test for snippet in snippets)


async def _search_further(search: FailureSearch, cases: Sequence[Trial]) -> FailingInput | None:
    oracle = search.session.oracle
    if oracle.exercise.stock or not oracle.inputs.are_derived:
        return await search.explore(SECOND_SEARCH_FACTOR * oracle.search, patient=True)
    tiers = (case.tier for case, _ in oracle.cases)
    hidden = [trial for tier, trial in zip(tiers, cases, strict=False) if tier == "hidden"]
    return await search.explore_below(hidden)
