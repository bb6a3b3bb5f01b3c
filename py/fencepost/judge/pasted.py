"""Runs the exercise's own solutions on Python that someone pasted.

That is anyone's code, so it goes to a runner, as a learner's does, and never to the trusted one.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from ..model.exercise import Exercise
from ..model.observation import Observation, read_observation
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..problems import InputError
from .oracle import Oracle
from .requests import load_request, run_request, runaway_reply
from .trial import Probe
from .trusted import MAX_STEPS, SECONDS


@dataclass(frozen=True)
class ReferenceRun:
    observation: Observation
    probe: Probe | None
    """None when the case is outside the contract. The observation then ends where it left it."""


async def run_reference(
    oracle: Oracle, snippet: Snippet, runner: Runner, steps: int = MAX_STEPS
) -> ReferenceRun:
    reference = oracle.exercise.sources["reference"]
    [(reply, used)] = await run_each(oracle.exercise, [reference], snippet, runner, steps)
    observation = read_observation(reply)

    def probe(lines: int) -> Probe | None:
        try:
            return oracle.probe_of(snippet, (reply, observation[:lines], used, ""))
        except InputError:
            return None

    if whole := probe(len(observation)):
        return ReferenceRun(observation, whole)
    end = bisect_left(range(len(observation)), True, key=lambda last: not probe(last + 1))
    return ReferenceRun(observation[: end + 1], None)


async def run_each(
    exercise: Exercise, sources: Sequence[str], snippet: Snippet, runner: Runner, steps: int
) -> list[tuple[str, int]]:
    """Each source's reply, and the steps that it took."""
    runs: list[tuple[str, int]] = []
    after_loading = run_request(snippet, steps), '["steps"]'
    while len(runs) < len(sources):
        loads = (load_request(exercise, source, MAX_STEPS) for source in sources[len(runs) :])
        requests = [request for load in loads for request in (load, *after_loading)]
        got = await runner.ask(requests, fresh=True, each=SECONDS, total=SECONDS * len(requests))
        for reply, used in zip(got.texts[1::3], got.texts[2::3], strict=False):
            runs.append((reply, int(used) if used.isdigit() else steps))
        if got.halt == "stopped":
            raise InputError.of("Stopped.", "중지했습니다.")
        if got.halt:
            runs.append((runaway_reply("time" if got.halt == "budget" else got.halt), steps))
    return runs
