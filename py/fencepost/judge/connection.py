"""Sends requests to a runner: it loads solutions, batches, and starts again after a halt."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..model.protocol import Runner, RunnerFault
from ..runner.requests import Load, Request, Use, as_sent

NO_END = 1e9


class Job(NamedTuple):
    """Requests in a row, on one solution. With no requests, the reply is the one to `load`."""

    load: Load | None
    requests: Sequence[Request] = ()


@dataclass
class Budget:
    each: float
    """Seconds for one request."""
    seconds: float = NO_END
    """Left for all of them."""
    halts: float = NO_END
    """How many more times the host may have to end the interpreter."""

    @property
    def is_open(self) -> bool:
        return self.seconds > 0 and self.halts > 0


class Connection:
    def __init__(
        self, runner: Runner, setup: Sequence[Request] = (), *, slots: int = 1, fresh: bool = True
    ) -> None:
        """`setup` goes first to each new interpreter, and `slots` solutions stay loaded in it.

        Without `fresh`, it goes on in the runner's interpreter, with all that was sent there.
        """
        self.stopped = False
        """By the user."""
        self.loads = 0
        """How many solutions have been sent."""
        self._runner, self._setup, self._room = runner, setup, slots
        self._is_alive = not fresh
        self._slots: dict[Load, int] = {}
        self._in_use: Load | None = None

    def restart(self) -> None:
        """Go on in an interpreter that has seen nothing."""
        self._is_alive, self._slots, self._in_use = False, {}, None

    async def send(self, jobs: Sequence[Job], budget: Budget) -> list[list[str]]:
        """Each job's replies. Fewer than there are jobs: the budget ran out, or the user stopped."""
        done: list[list[str]] = []
        while len(done) < len(jobs) and budget.is_open and not self.stopped:
            done += await self._send_until_halt(jobs[len(done) :], budget)
        return done

    async def reply(self, job: Job, budget: Budget) -> str | None:
        """To its last request."""
        replies = await self.send([job], budget)
        return replies[0][-1] if replies else None

    async def _send_until_halt(self, jobs: Sequence[Job], budget: Budget) -> list[list[str]]:
        requests: list[Request] = [] if self._is_alive else [*self._setup]
        spans = []
        for job in jobs:
            requests += [*self._choose(job), *job.requests]
            spans.append((len(requests) - (len(job.requests) or 1), len(requests)))
        got = await self._runner.ask(
            [*map(as_sent, requests)],
            fresh=not self._is_alive,
            each=budget.each,
            total=min(budget.seconds, budget.each * (len(requests) + 1)),
        )
        budget.seconds -= got.seconds
        texts = [*got.texts]
        done = [texts[start:end] for start, end in spans if end <= len(texts)]
        self._is_alive = True
        if got.halt is None:
            if len(texts) != len(requests):
                raise RunnerFault("The runner left requests unanswered.")
            return done
        self.restart()
        if got.halt in ("budget", "stopped"):
            budget.seconds, self.stopped = 0, got.halt == "stopped"
        elif len(done) < len(jobs):
            budget.seconds -= budget.each
            budget.halts -= 1
            start, end = spans[len(done)]
            halted = json.dumps({"runaway": got.halt})
            done.append([texts[at] if at < len(texts) else halted for at in range(start, end)])
        return done

    def _choose(self, job: Job) -> list[Request]:
        """What puts the job's solution in use."""
        load, previous = job.load, self._in_use
        self._in_use = load
        if load is None or (load is previous and job.requests):
            return []
        if load in self._slots and job.requests:
            return [Use(self._slots[load])]
        if load not in self._slots:
            is_full = len(self._slots) == self._room
            oldest = next(iter(self._slots), load)
            self._slots[load] = self._slots.pop(oldest) if is_full else len(self._slots)
        self.loads += 1
        return [load._replace(slot=self._slots[load])]
