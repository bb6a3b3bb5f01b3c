"""Runs many versions of one file in one interpreter: mutants of a reference, or repairs.

Every call is cut off by a count of steps, since many versions never finish.
"""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from ..model.observation import read_outcome
from ..model.protocol import Runner
from .oracle import Oracle
from .program_form import program_request, program_trial
from .requests import load_request, run_request, runaway_reply
from .session import LOAD_STEPS, RUNAWAY_HALTS, SECONDS_PER_CALL
from .trial import Probe, Trial

HEAVY_STEPS = 5_000
SLOTS = 64
"""How many versions stay compiled."""


def few_steps(probe: Probe) -> int:
    """For a first look on a small input."""
    return 100 + 10 * probe.steps


def ample_steps(probe: Probe) -> int:
    """Enough for a solution that is much slower than the reference."""
    return 2_000 + 50 * min(probe.steps, HEAVY_STEPS) + 3 * probe.steps


class OutOfTime(Exception):
    """The screen has used its seconds, or the user has stopped the runner."""


class Screen:
    def __init__(
        self,
        oracle: Oracle,
        runner: Runner,
        seconds: float,
        *,
        load_steps: int = LOAD_STEPS,
        as_program: bool = False,
    ) -> None:
        self.oracle, self.seconds = oracle, seconds
        self.loads = 0
        """How many versions have been compiled."""
        self._runner, self._as_program = runner, as_program
        self._alive = False
        self._slots: dict[str, int] = {}
        self._load_steps = load_steps

    async def replies(
        self, sources: Sequence[str], requests: Sequence[str], each: float = SECONDS_PER_CALL
    ) -> list[list[str]]:
        """Each source's reply to each request. Raises OutOfTime."""
        found: list[list[str]] = []
        while len(found) < len(sources):
            if self.seconds <= 0:
                raise OutOfTime
            if not self._alive:
                self._slots.clear()
            pending, width = sources[len(found) :], len(requests) + 1
            script = [r for source in pending for r in (self._use(source), *requests)]
            got = await self._runner.ask(
                script, fresh=not self._alive, each=each, total=self.seconds
            )
            texts = [*got.texts]
            self.seconds -= got.seconds
            self._alive = got.halt is None
            if got.halt in RUNAWAY_HALTS:  # the rest of that version's requests would end alike
                texts += [runaway_reply(got.halt)] * (width - len(texts) % width)
                self.seconds -= each
            elif got.halt:
                self.seconds = 0
            found += [texts[at + 1 : at + width] for at in range(0, len(texts) - width + 1, width)]
        return found

    async def trials(
        self, source: str, probes: Sequence[Probe], steps: Callable[[Probe], int]
    ) -> list[Trial]:
        [replies] = await self.replies([source], [self.request(p, steps(p)) for p in probes])
        return [self.judge(probe, reply) for probe, reply in zip(probes, replies, strict=True)]

    async def first_failing(self, source: str, probes: Sequence[Probe]) -> Probe | None:
        """In growing batches, since most versions that fail do so early. A heavy case goes alone."""
        start, size = 0, 4
        while batch := probes[start : start + size]:
            count = bisect_right([*accumulate(probe.steps for probe in batch)], HEAVY_STEPS) or 1
            for trial in await self.trials(source, batch[:count], ample_steps):
                if trial.failed:
                    return trial.probe
            start, size = start + count, min(3 * size, 128)
        return None

    async def uses_forbidden_names(self, source: str) -> bool:
        exercise = self.oracle.exercise
        if not exercise.forbidden:
            return False
        request = json.dumps(["scan", source, exercise.forbidden, exercise.is_program])
        [[reply]] = await self.replies([source], [request])
        return bool(read_outcome(reply).frames)

    def request(self, probe: Probe, steps: int, operation: str = "screen") -> str:
        plain = (
            program_request(probe, steps) if self._as_program else run_request(probe.snippet, steps)
        )
        return plain.replace("run", operation, 1)

    def judge(self, probe: Probe, reply: str) -> Trial:
        if self._as_program:
            return program_trial(self.oracle.exercise, probe, reply)
        return probe.judge(reply)

    def _use(self, source: str) -> str:
        if source in self._slots:
            return f'["use",{self._slots[source]}]'
        slot = (
            self._slots.pop(next(iter(self._slots)))
            if len(self._slots) == SLOTS
            else len(self._slots)
        )
        self._slots[source] = slot
        self.loads += 1
        return load_request(self.oracle.exercise, source, self._load_steps, slot)
