"""What a learner can do without being graded: run a step, or try an input."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..blocks import Part, Table
from ..judge.connection import Budget, Connection, Job
from ..judge.oracle import Oracle
from ..judge.session import Session
from ..judge.trial import Probe
from ..model.observation import read_outcome
from ..model.protocol import Runner
from ..model.report import Finding, Printed
from ..runner.requests import Request, Script
from .comparison import marked_sides, printed_by, results
from .explain.call import explain
from .explain.error import explain_error
from .explain.loading import why_unloaded
from .summaries import STOPPED, TOO_LARGE_TO_TELL

SECONDS = 1.5


@dataclass(frozen=True)
class Ran:
    printed: Printed
    finding: Finding | None


@dataclass(frozen=True)
class Tried:
    passed: bool | None
    """None if the code did not come to run on it."""
    finding: Finding | None
    printed: Printed
    """While the file loaded."""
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
        return Tried(None, STOPPED, Printed())
    from .case_view import side_by_side  # not needed for the first verdict

    [trial] = trials
    overwhelmed = trial.outcome.runaway or "RecursionError" in trial.outcome.raised
    is_too_large = overwhelmed and probe.size > max(case.size for _, case in oracle.cases)
    finding = TOO_LARGE_TO_TELL if is_too_large else explain(session, trial)
    # A program's whole file runs in the trial itself.
    printed = Printed() if session.as_program else printed_by(session.loaded.outcome)
    shown = results(session, trial, marked_sides(session, trial))
    return Tried(not trial.failed, finding, printed, shown, side_by_side(trial))
