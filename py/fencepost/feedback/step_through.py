"""Records a learner's code on one input that they can already see."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from ..judge.display import cut
from ..judge.oracle import Oracle
from ..judge.recording import Recording, parse_recording
from ..judge.requests import run_request, setup_requests
from ..judge.session import Session
from ..model.exercise import Exercise
from ..model.observation import CRASH, Outcome, read_observation, read_outcome
from ..model.program_run import ProgramRun
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..model.solution import Solution, Source
from ..runner.folder import ROOT
from ..runner.requests import CASE_FILE, MAIN, PROMPT_FILE, Record, Request, Script, as_sent
from .calls import MAX_CALL
from .console import ConsoleRun, interact_request
from .experiments import reply_to
from .explain.error import explain_error
from .explain.loading import why_unloaded
from .kept import excerpt
from .replay import Replay, replay_of
from .summaries import STOPPED

STEPS = 500_000
"""More than the recorder allows. It ends a loop whose bare `except:` swallows the recorder's stop."""


async def step_through_script(source: str, runner: Runner) -> Replay:
    return await record(Solution.of(source), Script(source, STEPS), runner)


async def step_through_run(
    exercise: Exercise, source: Source, run: ConsoleRun, runner: Runner
) -> Replay:
    """From its start to where the console stands."""
    solution = Solution.of(source)
    request = interact_request(exercise, solution, run, len(run.typed), STEPS)
    setup, main = setup_requests(exercise), request.solution.main
    return await record(solution, request, runner, setup=setup, main=main, input_file=PROMPT_FILE)


async def step_through(oracle: Oracle, source: Source, runner: Runner, snippet: Snippet) -> Replay:
    """A new interpreter is sent this input and no other, so no hidden case can be in a replay."""
    session = Session(oracle, source, runner)
    if not await session.load():
        return Replay((), STOPPED if session.stopped else why_unloaded(session)[0])
    exercise = oracle.exercise
    snippet = session.form.snippet(exercise.in_own_form(snippet))
    # The file has just been loaded, so loading it again would only add steps to the recording.
    run = run_request(exercise, _numbered(snippet), STEPS)._replace(afresh=False, watch=None)
    setup = [*setup_requests(exercise), session.load_request]
    recorded = partial(
        record, session.solution, run, runner, setup=setup, main=session.load_request.main
    )
    if snippet.test:
        test = excerpt(exercise, snippet.test)
        replay = await recorded(input_file=f"{ROOT}/{test.path}")
        lines = [max(0, step.input_line - test.first_line + 1) for step in replay.steps]
        steps = [replace(step, input_line=n) for step, n in zip(replay.steps, lines, strict=True)]
        return Replay(steps, replay.finding, test.code)
    replay = await recorded()
    if ProgramRun.of_code(snippet.code):  # its input is on the screen of the steps
        return replay
    return replace(replay, code=cut(snippet.code, MAX_CALL))


def _numbered(snippet: Snippet) -> Snippet:
    """Each statement is compiled alone, so blank lines before it give it its line in the input."""
    lines, above = [], 0
    for line in snippet.lines:
        lines.append(replace(line, written="\n" * above + line.code))
        above += line.code.count("\n") + 1
    return snippet.with_lines(lines)


async def record(
    solution: Solution,
    request: Request,
    runner: Runner,
    *,
    setup: Sequence[Request] = (),
    main: str = MAIN,
    input_file: str = CASE_FILE,
) -> Replay:
    """Replays any request. `main` is the solution's path, and the code in `input_file` calls it."""
    files = {main: solution.text, **dict(solution.modules)}
    recorded = Record(files, [*map(as_sent, setup)], as_sent(request), input_file)
    reply = await reply_to(recorded, runner)
    if reply is None:
        return Replay((), STOPPED)
    recording = parse_recording(reply, files)
    if recording is None:
        outcome = read_outcome(reply)
        failed = outcome.raised or outcome.runaway
        return Replay((), explain_error(solution, outcome if failed else CRASH))
    replay = replay_of(recording, solution)
    if not recording.last and (error := _error_in_no_step(recording)):
        return replace(replay, finding=explain_error(solution, error))
    return replay


def _error_in_no_step(recording: Recording) -> Outcome | None:
    """No line of the learner's raised it: a syntax error, or a call with a wrong argument."""
    raised = (outcome for outcome in read_observation(recording.reply) if outcome.raised)
    return next((error for error in raised if not (error.frames and recording.moments)), None)
