"""What a learner can do without being graded: run a step, try an input, hunt for mistakes."""

from __future__ import annotations

import json
from dataclasses import dataclass, replace

from ..judge.oracle import Oracle
from ..judge.requests import UNCOUNTED
from ..judge.session import Budget, Session
from ..model.observation import Outcome, read_outcome
from ..model.protocol import Runner
from ..model.report import Comparison, Finding, Printed
from ..model.snippet import Args
from ..text import Text
from .comparison import compare, printed_by
from .explain_errors import explain_error
from .explain_load import why_unloaded
from .summaries import STOPPED, TOO_LARGE_TO_TELL

SECONDS = 5.0
MAX_EXPOSING_CHARACTERS = 100_000


@dataclass(frozen=True)
class Ran:
    printed: Printed
    finding: Finding | None


@dataclass(frozen=True)
class Tried:
    comparison: Comparison | None
    finding: Finding | None


@dataclass(frozen=True)
class Exposure:
    id: str
    title: Text
    exposed: bool


async def run_script(source: str, runner: Runner) -> Ran:
    request = json.dumps(["script", source, UNCOUNTED])
    replies = await runner.ask([request], fresh=True, each=SECONDS, total=2 * SECONDS)
    if replies.halt == "stopped":
        return Ran(Printed(), STOPPED)
    halt = "time" if replies.halt == "budget" else replies.halt
    outcome = read_outcome(replies.texts[0]) if replies.texts else Outcome(runaway=halt)
    failed = outcome.raised or outcome.runaway
    return Ran(printed_by(outcome), explain_error(source, outcome) if failed else None)


async def try_input(oracle: Oracle, source: str, runner: Runner, args: Args) -> Tried:
    session = Session(oracle, source, runner)
    if not (await session.load() or session.stopped):
        return Tried(None, why_unloaded(session)[0])
    # Pasted data can be far larger than any graded input.
    budget = Budget(2 * SECONDS, runaways=1, seconds_per_call=SECONDS)
    trials = await session.run([oracle.probe(oracle.exercise.call(args))], budget)
    if not trials:
        return Tried(None, STOPPED)
    comparison = compare(session, trials[0])
    overwhelmed = trials[0].outcome.runaway or "RecursionError" in trials[0].outcome.raised
    if overwhelmed and trials[0].probe.size > max(p.size for _, p in oracle.cases):
        comparison = replace(comparison, finding=TOO_LARGE_TO_TELL)
    return Tried(comparison, comparison.finding)


def exposures(oracle: Oracle, args: Args) -> list[Exposure] | None:
    """Whether the input tells each known mistake, in its first form, from the reference."""
    if len(json.dumps(args)) > MAX_EXPOSING_CHARACTERS:
        return None
    probe = oracle.probe(oracle.exercise.call(args))
    return [
        Exposure(variant.mistake.id, variant.mistake.title, bool(oracle.exposing(variant, [probe])))
        for variant in oracle.usual_variants
    ]
