"""Runs many versions of one solution in one interpreter: mutants of a reference, or repairs.

Every call is cut off by a count of steps, since many versions never finish.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from ..model.observation import read_outcome
from ..model.protocol import Runner
from ..model.solution import Solution, Source
from ..runner.requests import Request, Run
from .connection import Budget, Connection, Job
from .forms import Form
from .oracle import Oracle
from .requests import load_request, scan_requests, setup_requests
from .trial import Probe, Trial

HEAVY_STEPS = 5_000
LOAD_STEPS = 100_000
SLOTS = 64


def few_steps(probe: Probe) -> int:
    """For a first look on a small input."""
    return 100 + 10 * probe.steps


def ample_steps(probe: Probe) -> int:
    """Enough for a solution that is much slower than the reference."""
    return 2_000 + 50 * min(probe.steps, HEAVY_STEPS) + 3 * probe.steps


class OutOfTime(Exception):
    """The versions have used their seconds, or the user has stopped the runner."""


class Versions:
    def __init__(
        self,
        oracle: Oracle,
        runner: Runner,
        seconds: float,
        *,
        load_steps: int = LOAD_STEPS,
        form: Form | None = None,
    ) -> None:
        self.oracle, self.form = oracle, form or Form()
        self.connection = Connection(runner, setup_requests(oracle.exercise), slots=SLOTS)
        self.budget = Budget(oracle.exercise.seconds, seconds)
        self._load_steps = load_steps

    async def replies(
        self, sources: Sequence[Source], requests: Sequence[Request]
    ) -> list[list[str]]:
        """Each source's reply to each request. Raises OutOfTime."""
        if not requests:
            return [[] for _ in sources]
        loads = (load_request(self.oracle.exercise, each, self._load_steps) for each in sources)
        replies = await self.connection.send([Job(load, requests) for load in loads], self.budget)
        if len(replies) < len(sources):
            raise OutOfTime
        return replies

    async def trials(
        self, source: Source, probes: Sequence[Probe], steps: Callable[[Probe], int]
    ) -> list[Trial]:
        [replies] = await self.replies([source], [self.request(p, steps(p)) for p in probes])
        return [self.form.judge(*pair) for pair in zip(probes, replies, strict=True)]

    async def first_failing(self, source: Source, probes: Sequence[Probe]) -> Probe | None:
        """In growing batches, since most versions that fail do so early. A heavy case goes alone."""
        start, size = 0, 4
        while batch := probes[start : start + size]:
            count = bisect_right([*accumulate(probe.steps for probe in batch)], HEAVY_STEPS) or 1
            for trial in await self.trials(source, batch[:count], ample_steps):
                if trial.failed:
                    return trial.probe
            start, size = start + count, min(3 * size, 128)
        return None

    async def uses_forbidden_names(self, source: Source) -> bool:
        scans = scan_requests(self.oracle.exercise, Solution.of(source))
        [replies] = await self.replies([source], [*scans.values()])
        return any(read_outcome(reply).frames for reply in replies)

    def request(self, probe: Probe, steps: int) -> Run:
        return self.form.request(probe)._replace(steps=steps, watch="growth")
