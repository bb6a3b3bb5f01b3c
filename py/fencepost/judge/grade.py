"""Grades one submission.

Every call that may be shown is made before the first hidden case is sent, or in a new
interpreter. So learner code cannot keep a hidden input and print it later.
"""

from __future__ import annotations

from ..model.protocol import Runner
from ..model.report import Report
from .oracle import Oracle
from .search import Search
from .session import Budget, Session
from .verdict import Evidence, judge_loaded, judge_unloaded

CASE_SECONDS = 6.0
CASE_RUNAWAYS = 4
HOPELESS_RUNAWAYS = 2
SECOND_SEARCH_FACTOR = 8


async def grade(oracle: Oracle, source: str, runner: Runner, *, reveal: bool = False) -> Report:
    session = Session(oracle, source, runner)
    loaded = await session.load()
    if not loaded.found:
        return judge_unloaded(session, loaded)

    probes = [probe for _, probe in oracle.cases]
    shown = len(oracle.exercise.cases_of("example"))
    budget = Budget(CASE_SECONDS, HOPELESS_RUNAWAYS)
    trials = await session.run(probes[:shown], budget, to_show=True)
    if any(not trial.outcome.runaway for trial in trials) or len(trials) < HOPELESS_RUNAWAYS:
        budget.runaways += CASE_RUNAWAYS - HOPELESS_RUNAWAYS
        trials += await session.run(probes[len(trials) : shown], budget, to_show=True)
    else:
        budget.runaways = 0

    search = Search(session, list(trials))
    witness = await search.explore(0, oracle.search) if oracle.search else None
    if len(trials) == shown:
        trials += await session.run(probes[shown:], budget, to_show=reveal)

    if oracle.search and not witness and any(trial.failed for trial in trials):
        session.restart()
        witness = await search.explore(oracle.search, SECOND_SEARCH_FACTOR * oracle.search)
    evidence = Evidence(loaded, trials, search.history, search.tried, witness)
    return judge_loaded(session, evidence, reveal=reveal)
