"""What a learner can do without being graded: run a step, or try an input."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ..blocks import Part, Table
from ..judge.oracle import Oracle
from ..judge.requests import UNCOUNTED, runaway_reply
from ..judge.session import Budget, Session
from ..judge.trial import Probe
from ..model.observation import read_outcome
from ..model.protocol import Runner
from ..model.report import Comparison, Finding, Printed
from .comparison import compare, printed_by
from .explain_errors import explain_error
from .explain_load import why_unloaded
from .outline import results
from .summaries import STOPPED, TOO_LARGE_TO_TELL

SECONDS = 5.0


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


async def reply_to(request: str, runner: Runner) -> str | None:
    """From a new interpreter. None when the user stopped it."""
    replies = await runner.ask([request], fresh=True, each=SECONDS, total=2 * SECONDS)
    if replies.halt == "stopped":
        return None
    if replies.halt:
        return runaway_reply("time" if replies.halt == "budget" else replies.halt)
    return replies.texts[0]


async def run_script(source: str, runner: Runner) -> Ran:
    reply = await reply_to(json.dumps(["script", source, UNCOUNTED]), runner)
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
    budget = Budget(2 * SECONDS, runaways=1, seconds_per_call=SECONDS)
    trials = await session.run([probe], budget)
    if not trials:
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

    apart = comparison.printed if comparison.is_output else Printed()
    lines = side_by_side(trials[0])
    return Tried(comparison, comparison.finding, apart, results(comparison), lines)
