"""A runner's reply, checked: learner code can write anything into it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from .values import NO_RESULT, Raises, decode, writable

MAX_REPLY = 500_000
MAX_TEXT = 10_000
RUNAWAYS = ("steps", "time", "memory", "output", "input", "crash")
"""steps: cut off by its count, which alone does not show that it would never end."""

T = TypeVar("T")


@dataclass(frozen=True)
class Outcome:
    """What one line did."""

    result: Any = NO_RESULT
    """The value, or Raises."""
    frames: tuple[tuple[int, str], ...] = ()
    runaway: str | None = None
    printed: str = ""
    logged: str = ""
    """Standard error, which is shown and never compared."""
    cut: bool = False

    @property
    def raised(self) -> tuple[str, ...]:
        return self.result.types if type(self.result) is Raises else ()

    @property
    def message(self) -> str:
        return self.result.message or "" if type(self.result) is Raises else ""

    @property
    def failed_check(self) -> bool:
        """Whether an `assert` failed in the case or its helpers, and not in the file under test."""
        return "AssertionError" in self.raised and not self.frames

    @property
    def line(self) -> int | None:
        return self.frames[-1][0] if self.frames else None


Observation = tuple[Outcome, ...]
"""An outcome for each line of a case, as far as it ran. Never empty."""
CRASH = Outcome(runaway="crash")


@dataclass(frozen=True)
class Skipped:
    """A statement outside the functions that failed while the file loaded."""

    outcome: Outcome
    binds: tuple[str, ...]
    keyboard: bool


@dataclass(frozen=True)
class Loaded:
    outcome: Outcome = CRASH
    """Its prints, or why it could not be compiled."""
    found: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names that the cases need, each with its parameters."""
    names: tuple[str, ...] = ()
    """All its functions and classes."""
    skipped: tuple[Skipped, ...] = ()

    @property
    def failed(self) -> bool:
        return bool(self.outcome.raised or self.outcome.runaway)


def read_observation(text: str) -> Observation:
    return _checked(text, _observation) or (CRASH,)


def read_outcome(text: str) -> Outcome:
    return read_observation(text)[0]


def read_loaded(text: str) -> Loaded:
    return _checked(text, _loaded) or Loaded()


def _checked(text: str, read: Callable[[Any], T]) -> T | None:
    try:
        return read(json.loads(text)) if len(text) <= MAX_REPLY else None
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        return None


def _observation(reply: Any) -> Observation:
    return tuple(map(_outcome, reply if type(reply) is list else [reply]))


def _outcome(reply: dict[str, Any]) -> Outcome:
    result = decode(reply["value"]) if "value" in reply else NO_RESULT
    if len(reply) == 1 and result is not NO_RESULT:
        return Outcome(result)
    runaway = reply.get("runaway")
    if runaway is not None and runaway not in RUNAWAYS:
        raise ValueError(runaway)
    if "raised" in reply:
        own, *bases = reply["raised"]
        result = Raises(tuple(map(_text, [own, *bases])), _text(reply.get("message", "")))
    return Outcome(
        result=NO_RESULT if runaway else result,
        frames=tuple((int(line), _text(name)) for line, name in reply.get("frames", ())),
        runaway=runaway,
        printed=writable(reply.get("printed", "")),
        logged=_text(reply.get("logged", "")),
        cut=bool(reply.get("cut")),
    )


def _loaded(reply: dict[str, Any]) -> Loaded:
    found = reply.get("found", {})
    return Loaded(
        outcome=_outcome(reply),
        found={_text(name): tuple(map(_text, found[name])) for name in found},
        names=tuple(map(_text, reply.get("names", ()))),
        skipped=tuple(
            Skipped(_outcome(part), tuple(map(_text, part["binds"])), bool(part["keyboard"]))
            for part in reply.get("skipped", ())
        ),
    )


def _text(value: str) -> str:
    return value[:MAX_TEXT] if value.isascii() else writable(value[:MAX_TEXT])
