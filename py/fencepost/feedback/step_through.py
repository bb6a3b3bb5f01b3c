"""Records a learner's code on one input that they can already see."""

from __future__ import annotations

import json
from dataclasses import replace

from ..judge.display import cut
from ..judge.oracle import Oracle
from ..judge.recording import parse_recording
from ..judge.requests import record_request, run_request
from ..judge.session import Session
from ..model.observation import Outcome, read_observation, read_outcome
from ..model.protocol import Runner
from ..model.snippet import RUN_PROGRAM, Snippet, parse_snippet
from .calls import MAX_CALL
from .experiments import SECONDS, reply_to
from .explain_errors import explain_error
from .explain_load import why_unloaded
from .replay import NOTHING_RAN, Replay, replay_of
from .summaries import STOPPED

STEPS = 500_000
"""More than the recorder allows. It ends a loop whose bare `except:` swallows the recorder's stop."""


async def step_through_script(source: str, runner: Runner) -> Replay:
    script = json.dumps(["script", source, STEPS])
    return await _replay(source, json.dumps(["record", source, [], script]), runner)


async def step_through(oracle: Oracle, source: str, runner: Runner, snippet: Snippet) -> Replay:
    """A new interpreter is sent this input and no other, so no hidden case can be in a replay."""
    session = Session(oracle, source, runner)
    if not await session.load():
        return Replay((), STOPPED if session.stopped else why_unloaded(session)[0])
    snippet = oracle.exercise.in_own_form(snippet)
    if session.as_program and snippet.args is not None:
        snippet = parse_snippet(f"{RUN_PROGRAM}({json.dumps(snippet.args)!r})")
    request = record_request(session.source, session.load_request, snippet, STEPS)
    replay = await _replay(session.source, request, runner)
    if replay.finding in (None, NOTHING_RAN) and (crash := await _crash_of_input(snippet, runner)):
        replay = replace(replay, finding=explain_error(session.source, crash))
    return replace(replay, code=cut(snippet.code, MAX_CALL))


async def _crash_of_input(snippet: Snippet, runner: Runner) -> Outcome | None:
    """One that no step shows, as no line of the learner's raised it: a call with a wrong argument."""
    request = run_request(snippet, STEPS, afresh=True)
    replies = await runner.ask([request], fresh=False, each=SECONDS, total=SECONDS)
    outcomes = (outcome for reply in replies.texts for outcome in read_observation(reply))
    return next((outcome for outcome in outcomes if outcome.raised and not outcome.frames), None)


async def _replay(source: str, request: str, runner: Runner) -> Replay:
    reply = await reply_to(request, runner)
    if reply is None:
        return Replay((), STOPPED)
    if recording := parse_recording(reply, len(source.splitlines())):
        return replay_of(recording, source)
    outcome = read_outcome(reply)
    failed = outcome.raised or outcome.runaway
    return Replay((), explain_error(source, outcome if failed else Outcome(runaway="crash")))
