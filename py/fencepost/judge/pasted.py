"""Runs the exercise's own solutions on Python that someone pasted.

That is anyone's code, so it goes to a runner, as a learner's does, and never to the trusted one.
"""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from ..model.exercise import Exercise
from ..model.observation import Observation
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..model.solution import Version
from ..problems import InputError
from ..runner.requests import Measure, Request
from .connection import Budget, Connection, Job
from .oracle import Oracle, read_answer
from .requests import load_request, run_request, setup_requests
from .trial import Probe
from .trusted import MAX_STEPS, reference_seconds


@dataclass(frozen=True)
class ReferenceRun:
    observation: Observation
    probe: Probe | None
    """None when the case is outside the contract. The observation then ends where it left it."""


async def run_reference(
    oracle: Oracle, snippet: Snippet, runner: Runner, steps: int = MAX_STEPS
) -> ReferenceRun:
    exercise = oracle.exercise
    run, reference = run_request(exercise, snippet, steps), exercise.sources["reference"]
    [replies] = await run_each(exercise, [reference], [run, Measure(())], runner)
    answer = read_answer(run, *replies)._replace(request=run)
    observation = answer.observation

    def probe(lines: int) -> Probe | None:
        try:
            return oracle.probe_of(snippet, answer._replace(observation=observation[:lines]))
        except InputError:
            return None

    if whole := probe(len(observation)):
        return ReferenceRun(observation, whole)
    end = bisect_left(range(len(observation)), True, key=lambda last: not probe(last + 1))
    return ReferenceRun(observation[: end + 1], None)


async def run_each(
    exercise: Exercise, sources: Sequence[Version], requests: Sequence[Request], runner: Runner
) -> list[list[str]]:
    """Each source's replies. The sources are versions of the reference."""
    loads = (load_request(exercise, exercise.own_solution(each), MAX_STEPS) for each in sources)
    connection = Connection(runner, setup_requests(exercise))
    budget = Budget(reference_seconds(exercise))
    replies = await connection.send([Job(load, requests) for load in loads], budget)
    if connection.stopped:
        raise InputError.of("Stopped.", "중지했습니다.")
    return replies
