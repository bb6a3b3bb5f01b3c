"""What a learner can do without being graded: run a step, or try an input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..blocks import Part, Table
from ..judge.connection import Budget, Connection, Job
from ..judge.oracle import Oracle
from ..judge.session import Session
from ..judge.trial import Probe
from ..model.observation import read_outcome
from ..model.protocol import Runner
from ..model.report import Comparison, Finding, Printed
from ..runner.requests import Request, Script
from .comparison import compare, printed_by
from .explain.error import explain_error
from .explain.loading import why_unloaded
from .outline import results
from .summaries import STOPPED, TOO_LARGE_TO_TELL

SECONDS = 1.5


@dataclass(frozen=True)
class Ran:
    printed: Printed
    finding: Finding | None


@dataclass(frozen=True)
class Tried:
    comparison: Comparison | None
    finding: Finding | None
    printed: Printed = field(default_factory=Printed)
    """What `results` does not hold."""
    results: Sequence[Part] = ()
    lines: Table | None = None


async def reply_to(request: Request, runner: Runner, setup: Sequence[Request] = ()) -> str | None:
    """From a new interpreter. None when the user stopped it."""
    return await Connection(runner, setup).reply(Job(None, [request]), Budget(SECONDS))


async def run_script(source: str, runner: Runner) -> Ran:
    reply = await reply_to(Script(source), runner)
    if reply is None:
        return Ran(Printed(), STOPPED)
    outcome = read_outcome(reply)
    failed = outcome.raised or outcome.runaway
    return Ran(printed_by(outcome), explain_error(source, outcome) if failed else None)


async def try_input(oracle: Oracle, source: str, runner: Runner, probe: Probe) -> Tried:
    session = Session(oracle, source, runner)
    if not (await session.load() or session.stopped):
        return Tried(None, why_unloaded(session)[0], printed_by(session.loaded.outcome))
    # Pasted data can be far larger than any graded input.
    budget = Budget(max(SECONDS, session.budget().each))
    trials = await session.settle(await session.look([probe], budget), budget, shown=1)
    if session.stopped:
        return Tried(None, STOPPED)
    comparison = compare(session, trials[0])
    if not session.as_program:  # a program's whole file runs in the trial itself
        before, during = printed_by(session.loaded.outcome), comparison.printed
        printed = Printed(before.text + during.text, before.notice or during.notice)
        comparison = replace(comparison, printed=printed)
    overwhelmed = trials[0].outcome.runaway or "RecursionError" in trials[0].outcome.raised
    if overwhelmed and probe.size > max(p.size for _, p in oracle.cases):
        comparison = replace(comparison, finding=TOO_LARGE_TO_TELL)
    from .case_view import side_by_side  # not needed for the first verdict

    apart = comparison.printed if comparison.screens else Printed()
    lines = side_by_side(trials[0])
    return Tried(comparison, comparison.finding, apart, results(comparison), lines)
