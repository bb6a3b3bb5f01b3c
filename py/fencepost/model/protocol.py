"""What the judge needs from a host. Budgets and retries are the judge's; a host only obeys."""

from __future__ import annotations

from collections.abc import Coroutine, Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol, TypeVar

T = TypeVar("T")
Halt = Literal["time", "memory", "crash", "unable", "budget", "stopped"]
"""time: past `each`. crash: the interpreter died. unable: it died of a limit that only a browser
has. budget: past `total`. stopped: by the user."""


@dataclass(frozen=True)
class Replies:
    texts: Sequence[str]
    """One for each request that finished, in order."""
    seconds: float
    """The time spent on them; under wasmtime it is counted in fuel."""
    halt: Halt | None = None
    """Why the next request did not finish. The interpreter is then gone."""


class Runner(Protocol):
    async def ask(
        self, requests: Sequence[str], *, fresh: bool, each: float, total: float
    ) -> Replies:
        """Pass each request to `fencepost.runner.entry.handle`, in order.

        With `fresh`, in an interpreter that has run nothing; otherwise in the previous one.
        Requests and replies are one line of ASCII each. Waiting for an interpreter is not
        timed. A fault of the host itself raises RunnerFault.
        """


class RunnerFault(Exception):
    """The grader failed, so there is no grade."""


def run_sync(coroutine: Coroutine[Any, Any, T]) -> T:
    """Drive a coroutine that awaits nothing but a runner that never suspends, as the sandbox's."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        result: T = finished.value
        return result
    coroutine.close()
    raise RunnerFault("the judge awaited something other than the runner")
