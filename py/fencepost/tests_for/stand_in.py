"""Runs a learner's tests in an interpreter that holds no solution, only results of the reference.

So nothing that they say there can give a secret answer away.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping

from ..model.snippet import RUN_PROGRAM
from ..model.values import Output, parts
from ..runner.requests import Known, pack
from .inputs import plain_call, why_ruled_out
from .lineup import Lineup
from .runs import RunOfTests, Runs

ROUNDS = 40
"""Each takes a test one call further."""
_PLAIN = (type(None), bool, int, float, str, list, tuple, dict, set)


async def on_a_stand_in(
    lineup: Lineup, runs: Runs, chosen: Collection[str] | None = None
) -> tuple[RunOfTests, dict[str, RunOfTests]]:
    """As `Runs.first`. A test is skipped if it needs a result that cannot be handed over."""
    runs.connection.restart()
    known: dict[str, Known | None] = {}
    for _ in range(ROUNDS):
        loading, tests = await runs.first(_packed(lineup, known), chosen)
        wanted = {each.lacks for each in (loading, *tests.values())} - known.keys()
        known |= {code: _known(lineup, code) for code in sorted(wanted)}
        if not any(known[code] for code in wanted):
            break
    return loading, tests


def _packed(lineup: Lineup, known: Mapping[str, Known | None]) -> str:
    public = (probe for case, probe in lineup.oracle.cases if case.tier != "private")
    exceptions = sorted({x.raised for probe in public for x in probe.observation if x.raised})
    callees = sorted(lineup.callees - {RUN_PROGRAM})
    if not lineup.rights:  # a site has only outlines of classes, on which sound tests would fail
        exceptions, callees = [], [callee for callee in callees if "." not in callee]
    return pack((callees, exceptions, {code: tuple(each) for code, each in known.items() if each}))


def _known(lineup: Lineup, code: str) -> Known | None:
    call = plain_call(code, lineup.callees)
    if not (call and lineup.is_closed) or why_ruled_out(lineup.oracle.exercise, call):
        return None
    probe = lineup.probe_of(call)
    if probe is None:
        return None
    *before, last = probe.observation
    outcome, arguments = (before[-1], last.result) if before else (last, [])
    if call.function == RUN_PROGRAM:
        return _known_of_program(outcome.result)
    if not lineup.rights and (outcome.raised or outcome.result is None):
        return None  # a site knows neither the exception's class, nor what became of the arguments
    result = None if outcome.raised else outcome.result
    if outcome.cut or any(type(part) not in _PLAIN for part in parts([result, arguments])):
        return None
    return Known(outcome.printed, result, outcome.raised, outcome.message, arguments)


def _known_of_program(output: object) -> Known | None:
    if not isinstance(output, Output) or output.status:
        return None
    shown = (piece.text for piece in output.screen if piece.kind in ("printed", "prompt"))
    return Known(output.text, "".join(shown))
