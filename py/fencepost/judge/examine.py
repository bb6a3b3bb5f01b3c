"""Runs one submission on the cases and on generated inputs.

Every call that may be shown is made before the first hidden case is sent, or in a new
interpreter. So learner code cannot keep a hidden input and print it later.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from .session import Budget, Session
from .trial import Trial
from .witness import Search, Witness

CASE_SECONDS = 6.0
CASE_RUNAWAYS = 4
HOPELESS_RUNAWAYS = 2
SECOND_SEARCH_FACTOR = 8


@dataclass(frozen=True)
class Evidence:
    cases: Sequence[Trial]
    """In the exercise's order, as far as they ran."""
    explored: Sequence[Trial]
    searched: int
    witness: Witness | None


async def examine(session: Session) -> Evidence:
    """For a session that has loaded."""
    oracle, exercise = session.oracle, session.oracle.exercise
    probes = [probe for _, probe in oracle.cases]
    shown, public = len(exercise.cases_of("example")), len(exercise.cases_of("example", "hidden"))
    budget = Budget(CASE_SECONDS, HOPELESS_RUNAWAYS)
    trials = await session.run(probes[:shown], budget)
    if budget.runaways > 0 or any(not trial.outcome.runaway for trial in trials):
        budget.runaways += CASE_RUNAWAYS - HOPELESS_RUNAWAYS
        trials += await session.run(probes[len(trials) : shown], budget)

    search = Search(session, trials)
    # Inputs that do not count must not change a score, so they follow JSON cases, which keep state.
    needed_now = not exercise.takes_json and any(trial.failed for trial in trials)
    first = oracle.search if exercise.graded_search or needed_now else 0
    witness = await search.explore(0, first) if first else None
    if len(trials) == shown:
        trials += await session.run(probes[shown:], budget)

    if oracle.search and not witness and any(trial.failed for trial in trials):
        session.restart()
        witness = await search.explore(first, oracle.search) if first < oracle.search else None
        if not witness and oracle.inputs.are_derived:
            witness = await search.explore_below(trials[shown:public])
        elif not witness:
            witness = await search.explore(oracle.search, SECOND_SEARCH_FACTOR * oracle.search)
    return Evidence(trials, search.history, search.tried, witness)
