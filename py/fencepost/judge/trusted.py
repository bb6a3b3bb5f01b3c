"""Runs an exercise's own solutions where learners' code runs, in an interpreter of their own.

So an expected value does not depend on the host's Python.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..model.exercise import Exercise
from ..model.observation import Loaded, read_loaded
from ..model.protocol import Runner, run_sync
from .requests import load_request, runaway_reply

MAX_STEPS = 20_000_000
SECONDS = 4.0
SLOW_SECONDS = 0.2
"""After a batch this slow, the sandbox would send every request singly."""
ASKS_PER_INTERPRETER = 10_000
"""A host may keep all that an interpreter was asked."""


class Trusted:
    def __init__(self, exercise: Exercise, runner: Runner) -> None:
        """The runner must never suspend, and must never have run learner code."""
        self._exercise, self._runner = exercise, runner
        self._slots: dict[str, int] = {}
        self._loaded: dict[str, Loaded] = {}
        self._asks = 0

    def loaded(self, source: str) -> Loaded:
        if source not in self._loaded:
            self._ask(source, [], SECONDS)
        return self._loaded[source]

    def replies(self, source: str, requests: Sequence[str], seconds: float = SECONDS) -> list[str]:
        """One for each request."""
        texts: list[str] = []
        while len(texts) < len(requests):
            texts += self._ask(source, requests[len(texts) :], seconds)
        return texts

    def _ask(self, source: str, requests: Sequence[str], seconds: float) -> list[str]:
        self._asks += 1
        if self._asks % ASKS_PER_INTERPRETER == 0:
            self._slots.clear()
        fresh, known = not self._slots, source in self._slots
        slot = self._slots.setdefault(source, len(self._slots))
        first = (
            f'["use",{slot}]' if known else load_request(self._exercise, source, MAX_STEPS, slot)
        )
        each = seconds if known else SECONDS
        total = each * (len(requests) + 1)
        got = run_sync(self._runner.ask([first, *requests], fresh=fresh, each=each, total=total))
        texts = [*got.texts]
        if got.halt or got.seconds > SLOW_SECONDS:
            self._slots.clear()
        if got.halt:
            texts.append(runaway_reply("time" if got.halt == "budget" else got.halt))
        if not known:
            self._loaded[source] = read_loaded(texts[0])
        return [texts[0]] * len(requests) if self._loaded[source].failed else texts[1:]
