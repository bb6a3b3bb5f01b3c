"""A runner's reply, checked: learner code can write anything into it."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from .screen import Screen
from .values import NO_RESULT, Output, Raises, decode, output_of, writable

MAX_REPLY = 500_000
MAX_TEXT = 10_000
HALTS = ("time", "memory", "crash", "unable")
"""The ways in which a host ends an interpreter. unable: the browser cannot run this code."""
RUNAWAYS = (*HALTS, "steps", "endless", "output", "input")
"""steps: cut off by its count, and perhaps only slow. endless: in a loop that is proved so."""

T = TypeVar("T")


class Frame(NamedTuple):
    line: int
    function: str
    file: str = ""
    """The path of one of the solution's modules. Empty for the main one."""


@dataclass(frozen=True)
class WrittenFile:
    """One that a case made, changed or removed."""

    fingerprint: str | None
    text: str
    is_cut: bool
    was_given: bool

    @property
    def exists(self) -> bool:
        return self.fingerprint is not None


@dataclass(frozen=True)
class Outcome:
    """What one line did."""

    result: Any = NO_RESULT
    """The value, or Raises."""
    frames: tuple[Frame, ...] = ()
    runaway: str | None = None
    printed: str = ""
    logged: str = ""
    """Standard error, which is shown and never compared."""
    cut: bool = False
    screen: Screen = ()
    """If the line ran a program, what that showed."""
    written: Mapping[str, WrittenFile] = field(default_factory=dict)
    """On a case's last line, the files of the whole case."""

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
    def failed_test(self) -> tuple[int, str] | None:
        """Where a teacher's own test failed by its own check: the line in its file, and why."""
        line, _, why = self.message.partition(":")
        is_told = self.raised[:1] == ("FailedTest",) and line.isascii() and line.isdigit()
        return (int(line[:9]), why) if is_told else None

    @property
    def line(self) -> int | None:
        return self.frames[-1].line if self.frames else None

    @property
    def file(self) -> str:
        return self.frames[-1].file if self.frames else ""


Observation = tuple[Outcome, ...]
"""An outcome for each line of a case, as far as it ran. Never empty."""
CRASH = Outcome(runaway="crash")


@dataclass(frozen=True)
class Skipped:
    """A statement outside the functions that failed while the file loaded."""

    outcome: Outcome
    binds: tuple[str, ...]
    keyboard: bool
    id: str


@dataclass(frozen=True)
class Loaded:
    outcome: Outcome = CRASH
    """Its prints, or why it could not be compiled."""
    found: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The names that the cases need, each with its parameters."""
    names: tuple[str, ...] = ()
    """All its functions and classes."""
    skipped: tuple[Skipped, ...] = ()
    next_statement: str | None = None
    """The id of the first one that `Load.stop_after` held back."""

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
        return Outcome(result, screen=result.screen) if type(result) is Output else Outcome(result)
    runaway = reply.get("runaway")
    if runaway is not None and runaway not in RUNAWAYS:
        raise ValueError(runaway)
    if "raised" in reply:
        own, *bases = reply["raised"]
        message = _text(reply.get("message", ""))
        result = Raises(
            tuple(map(_text, [own, *bases])), message, _text(reply.get("first", message))
        )
    printed, marks = writable(reply.get("printed", "")), reply.get("marks")
    return Outcome(
        result=NO_RESULT if runaway else result,
        frames=tuple(
            Frame(int(line), *map(_text, rest)) for line, *rest in reply.get("frames", ())
        ),
        runaway=runaway,
        printed=printed,
        logged=_text(reply.get("logged", "")),
        cut=bool(reply.get("cut")),
        screen=_screen(result, printed, marks),
        written={_text(path): _written(*file) for path, file in reply.get("written", {}).items()},
    )


def _screen(result: Any, printed: str, marks: Any) -> Screen:
    if type(result) is Output:
        return result.screen
    return () if marks is None else output_of(printed, 0, marks).screen


def _written(fingerprint: str | None, text: str, is_cut: bool, was_given: bool) -> WrittenFile:
    return WrittenFile(
        fingerprint and _text(fingerprint), writable(text), bool(is_cut), bool(was_given)
    )


def _loaded(reply: dict[str, Any]) -> Loaded:
    found = reply.get("found", {})
    return Loaded(
        outcome=_outcome(reply),
        found={_text(name): tuple(map(_text, found[name])) for name in found},
        names=tuple(map(_text, reply.get("names", ()))),
        skipped=tuple(map(_skipped, reply.get("skipped", ()))),
        next_statement=next(map(_text, reply.get("next", ())), None),
    )


def _skipped(part: dict[str, Any]) -> Skipped:
    binds = tuple(map(_text, part["binds"]))
    return Skipped(_outcome(part), binds, bool(part.get("keyboard")), _text(part["id"]))


def _text(value: str) -> str:
    return value[:MAX_TEXT] if value.isascii() else writable(value[:MAX_TEXT])
