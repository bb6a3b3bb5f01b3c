"""A runner's reply, checked: learner code can write anything into it."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from .answers import Opaque, Raises, decode

MAX_REPLY = 500_000
MAX_TEXT = 10_000
NO_ANSWER = Opaque("no result")


@dataclass(frozen=True)
class Outcome:
    answer: Any = NO_ANSWER
    """The value, or Raises."""
    message: str = ""
    frames: tuple[tuple[int, str], ...] = ()
    runaway: str | None = None
    """time, memory, crash or output."""
    printed: str = ""
    cut: bool = False
    last_line: str = ""
    found: bool = False
    names: tuple[str, ...] = ()
    read_stdin: bool = False

    @property
    def raised(self) -> tuple[str, ...]:
        return self.answer.types if type(self.answer) is Raises else ()

    @property
    def line(self) -> int | None:
        return self.frames[-1][0] if self.frames else None


def parse_reply(text: str) -> Outcome:
    try:
        if len(text) <= MAX_REPLY:
            return _outcome(json.loads(text))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        pass
    return Outcome(runaway="crash")


def _outcome(reply: dict[str, Any]) -> Outcome:
    if reply.keys() == {"value"}:
        return Outcome(decode(reply["value"]))
    answer = decode(reply["value"]) if "value" in reply else NO_ANSWER
    error = reply.get("error", {})
    runaway = reply.get("runaway")
    if runaway not in (None, "time", "memory", "output", "crash"):
        raise ValueError(runaway)
    if error and not runaway:
        own, *bases = error["types"]
        answer = Raises(tuple(map(_text, [own, *bases])))
    return Outcome(
        answer=NO_ANSWER if runaway else answer,
        message=_text(error.get("message", "")),
        frames=tuple((int(line), _text(name)) for line, name in error.get("frames", ())),
        runaway=runaway,
        printed=_text(reply.get("printed", "")),
        cut=bool(reply.get("cut")),
        last_line=_text(reply.get("last_line", "")),
        found=bool(reply.get("found")),
        names=tuple(map(_text, reply.get("names", ()))),
        read_stdin=bool(reply.get("read_stdin")),
    )


def _text(value: str) -> str:
    return value[:MAX_TEXT].encode(errors="backslashreplace").decode()
