"""Runs an exercise's own solutions inside the judge's worker. Learner code never comes here."""

from __future__ import annotations

import sys
from collections.abc import Sequence

from ..model.protocol import Replies
from ..runner.interpreter import Interpreter


class InThisWorker:
    """Every request that it gets carries a count of steps, so it needs no clock."""

    def __init__(self) -> None:
        self._interpreter = Interpreter()

    async def ask(
        self, requests: Sequence[str], *, fresh: bool, each: float, total: float
    ) -> Replies:
        if fresh:
            self._interpreter = Interpreter()
        kept = sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"]
        self._interpreter.streams.install()
        try:
            return Replies([*map(self._interpreter.handle, requests)], 0)
        finally:
            sys.stdin, sys.stdout, sys.stderr, sys.modules["__main__"] = kept
