"""Runs an exercise's own solutions where learners' code runs, in an interpreter of their own.

So an expected value does not depend on the host's Python.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..model.exercise import DEFAULT_SECONDS, Exercise
from ..model.observation import Loaded, read_loaded
from ..model.protocol import Runner, run_sync
from ..model.solution import Version
from ..runner.requests import Load, Request
from .connection import NO_END, Budget, Connection, Job
from .requests import load_request, setup_requests

MAX_STEPS = 20_000_000
SLOTS = 1_000
SLOW_SECONDS = 0.03
"""After a batch this slow, the sandbox would send every request singly."""
ASKS_PER_INTERPRETER = 10_000
"""A host may keep all that an interpreter was asked."""


def reference_seconds(exercise: Exercise) -> float:
    """More than a learner gets, as the reference's steps are counted."""
    return max(DEFAULT_SECONDS, 2 * exercise.seconds)


class Trusted:
    def __init__(self, exercise: Exercise, runner: Runner) -> None:
        """The runner must never suspend, and must never have run learner code."""
        self._exercise = exercise
        self._connection = Connection(runner, setup_requests(exercise), slots=SLOTS)
        self._loads: dict[Version, tuple[Load, str, Loaded]] = {}
        self._asks = 0

    def loaded(self, source: Version) -> Loaded:
        if source not in self._loads:
            load = load_request(self._exercise, self._exercise.own_solution(source), MAX_STEPS)
            [[reply]] = self._send([Job(load)], None)
            self._loads[source] = load, reply, read_loaded(reply)
        return self._loads[source][2]

    def replies(
        self, source: Version, requests: Sequence[Request], seconds: float | None = None
    ) -> list[str]:
        """One for each request."""
        return self.each_reply([(source, request) for request in requests], seconds)

    def each_reply(
        self, asks: Sequence[tuple[Version, Request]], seconds: float | None = None
    ) -> list[str]:
        """A source that does not load answers with why it does not."""
        failures = {
            source: self._loads[source][1] for source in dict(asks) if self.loaded(source).failed
        }
        jobs = [Job(self._loads[s][0], [request]) for s, request in asks if s not in failures]
        replies = (reply for [reply] in self._send(jobs, seconds))
        return [failures.get(source) or next(replies) for source, _ in asks]

    def reply(self, request: Request) -> str:
        """To one that needs no solution."""
        return self._send([Job(None, [request])], None)[0][0]

    def _send(self, jobs: Sequence[Job], seconds: float | None) -> list[list[str]]:
        budget = Budget(seconds or reference_seconds(self._exercise))
        replies = run_sync(self._connection.send(jobs, budget))
        self._asks += 1
        if NO_END - budget.seconds > SLOW_SECONDS or self._asks % ASKS_PER_INTERPRETER == 0:
            self._connection.restart()
        return replies
