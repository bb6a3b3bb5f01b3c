"""The command line's Runner: a fresh WebAssembly instance for each submission, timed in fuel."""

from __future__ import annotations

from collections.abc import Sequence

from ..model.protocol import Halt, Replies, Runner, RunnerFault
from ..runner.requests import MAX_REPLY
from ..text import Lang
from .cache import load_guest
from .engine import make_engine
from .machine import FUEL_PER_SECOND, Instance, Machine

BATCH_FUEL = FUEL_PER_SECOND // 35
"""Enough for a whole batch of ordinary calls, and little to waste on an endless loop."""
OUT_OF_MEMORY = "\N{EMPTY SET}"
"""What guest/app.py answers in place of replies."""


class Sandbox:
    def __init__(self, lang: Lang = "en") -> None:
        """Load the guest. The first time, prepare it, with progress on standard error."""
        engine = make_engine()
        self._machine = Machine(engine, load_guest(engine, lang))

    def runner(self) -> Runner:
        """For one submission, or for one exercise's own code."""
        return _Runner(self._machine)


class _Runner:
    """Crossing into the guest costs more than most requests do, so a batch crosses once.

    A batch that fails says nothing about which request was at fault. Instances are deterministic,
    so we then rebuild this one from its history, and send requests singly from there on.
    """

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._instance: Instance | None = None
        self._history: list[tuple[str, int]] = []
        self._singly = False

    async def ask(
        self, requests: Sequence[str], *, fresh: bool, each: float, total: float
    ) -> Replies:
        if fresh or self._instance is None:
            self._instance = None  # free the old one's memory first
            self._instance, self._history, self._singly = self._machine.start(), [], False
        each_fuel, total_fuel = (max(0, int(s * FUEL_PER_SECOND)) for s in (each, total))
        if len(requests) > 1 and not self._singly:
            batch, fuel = "\n".join(requests), min(BATCH_FUEL, each_fuel, total_fuel)
            answer = self._machine.call(self._instance, batch, fuel)
            if texts := _replies(answer.text, len(requests)):
                self._history.append((batch, fuel))
                return Replies(texts, answer.fuel / FUEL_PER_SECOND)
            self._singly = True
            del answer  # a tampered one may be huge
            self._instance = None
            self._instance = self._replay()
        replies = self._ask_singly(self._instance, requests, each_fuel, total_fuel)
        if replies.halt:
            self._instance = None
        return replies

    def _replay(self) -> Instance:
        instance = self._machine.start()
        for batch, fuel in self._history:
            if self._machine.call(instance, batch, fuel).text is None:
                raise RunnerFault("an instance did not repeat itself")
        return instance

    def _ask_singly(
        self, instance: Instance, requests: Sequence[str], each: int, total: int
    ) -> Replies:
        texts: list[str] = []
        spent = 0
        halt: Halt | None = None
        for request in requests:
            fuel = min(each, total - spent)
            answer = self._machine.call(instance, request, fuel)
            reply = _replies(answer.text, 1)
            if not reply:
                if answer.exhausted:
                    halt = "time" if fuel == each else "budget"
                else:
                    halt = "memory" if answer.text == OUT_OF_MEMORY else "crash"
                break
            texts += reply
            self._history.append((request, fuel))
            spent += answer.fuel
        return Replies(texts, spent / FUEL_PER_SECOND, halt)


def _replies(text: str | None, count: int) -> list[str] | None:
    """None unless there are `count` well-formed lines: learner code can tamper with them."""
    if text is None or len(text) > count * (MAX_REPLY + 1) or not text.isascii():
        return None
    lines = text.split("\n", count)
    well_formed = len(lines) == count and all(0 < len(line) <= MAX_REPLY for line in lines)
    return lines if well_formed else None
