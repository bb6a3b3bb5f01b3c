"""Finds how a submission can be loaded: which statements run away, and which are only slow."""

from __future__ import annotations

from typing import NamedTuple

from ..model.exercise import DEFAULT_SECONDS
from ..model.observation import Loaded, Skipped, read_loaded
from ..runner.requests import Load
from .connection import Budget, Connection, Job

FIRST_STEPS = 20_000
SECONDS_IN_ALL = 8
"""As a multiple of the limit on one load."""
MAX_STATEMENTS = 2_000


class Attempt(NamedTuple):
    request: Load
    loaded: Loaded
    seconds: float


class Loader:
    def __init__(self, connection: Connection, seconds: float) -> None:
        each = max(seconds, DEFAULT_SECONDS)
        self._connection, self._budget = connection, Budget(each, SECONDS_IN_ALL * each)

    async def load(self, request: Load) -> Attempt:
        attempt = await self._attempt(request)
        if attempt.loaded.outcome.runaway:
            attempt = await self._without_halting_statements(request) or attempt
        return await self._with_slow_statements(attempt)

    async def _attempt(self, request: Load) -> Attempt:
        before = self._budget.seconds
        loaded = read_loaded(await self._connection.reply(Job(request), self._budget) or "")
        if loaded.outcome.runaway:  # it may have left the memory full
            self._connection.restart()
        return Attempt(request, loaded, before - self._budget.seconds)

    async def _without_halting_statements(self, request: Load) -> Attempt | None:
        """Loads one more statement each time, and leaves out each one that ends the interpreter."""
        count, newest = 0, None
        while count < MAX_STATEMENTS:
            attempt = await self._attempt(request._replace(stop_after=count))
            if not attempt.loaded.failed and attempt.loaded.next_statement is None:
                return await self._attempt(request)
            if not attempt.loaded.failed:
                count, newest = count + 1, attempt.loaded.next_statement
            elif newest is None:
                break
            else:
                request = request._replace(left_out=(*request.left_out, newest))
                count, newest = count - 1, None
        return None

    async def _with_slow_statements(self, best: Attempt) -> Attempt:
        """Gives the full time to each statement that was cut off, and keeps those that finish."""
        tried: set[str] = set()
        while part := next((p for p in best.loaded.skipped if _is_worth_trying(p, tried)), None):
            tried.add(part.id)
            request = best.request._replace(unhurried=(*best.request.unhurried, part.id))
            attempt = await self._attempt(request)
            if not self._budget.is_open:
                break
            best = best if attempt.loaded.failed else attempt
        return best


def _is_worth_trying(part: Skipped, tried: set[str]) -> bool:
    return part.outcome.runaway == "steps" and not (part.keyboard or part.id in tried)
