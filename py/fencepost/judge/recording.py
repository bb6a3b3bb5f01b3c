"""A runner's recording, checked: learner code can write anything into it."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from ..model.screen import Piece

EVENTS = (
    *("line", "importing", "calling", "call", "resume", "return", "yield"),
    *("raise", "exit", "waiting", "unfinished"),
)
MAX_REPLY = 500_000
MAX_MOMENTS = 2_000
MAX_ITEMS = 100
MAX_TEXT = 5_000


@dataclass(frozen=True)
class Condition:
    source: str
    values: str
    """With the values in place of the operands. Empty where that would only repeat the result."""
    result: bool
    is_bool: bool
    """If not, its value only counts as the result, as `[1]` counts as True."""


@dataclass(frozen=True)
class Moment:
    event: str
    file: str
    """As in a `Frame`: empty for the main module."""
    line: int
    input_line: int
    """The line of the input that is running, or 0."""
    call: int
    """The same for all moments of one call of a function."""
    function: str
    trail: tuple[str | int, ...]
    """The calls that are under way, this one last. A number stands for that many calls."""
    variables: tuple[tuple[tuple[tuple[str, str], ...], str], ...]
    """Each value after its names. With a name goes the caller whose name it is, if any."""
    conditions: tuple[Condition, ...]
    value: str
    """What was returned, yielded or raised, or the name of what is being called or imported."""
    screen: tuple[Piece, ...]
    """What has appeared since the moment before."""
    busy: tuple[int, ...]
    """Where a run was cut off: the lines that it kept coming back to."""

    @property
    def values(self) -> dict[str, str]:
        """By the names that the running code has for them."""
        return {n: value for names, value in self.variables for n, caller in names if not caller}


@dataclass(frozen=True)
class Recording:
    moments: tuple[Moment, ...]
    last: Moment | None
    """How the run ended, when that is not among the moments."""
    reply: str
    """To the request that was recorded."""


def parse_recording(text: str, files: Mapping[str, str]) -> Recording | None:
    """None for anything but a recording of those files. The main module is the first."""
    lengths = {path: len(source.splitlines()) for path, source in files.items()}
    try:
        if len(text) > MAX_REPLY:
            return None
        reply = json.loads(text)
        moments = tuple(_moment(moment, lengths) for moment in reply["moments"][:MAX_MOMENTS])
        last = _moment(reply["last"], lengths) if reply["last"] else None
        return Recording(moments, last, str(reply.get("reply")))
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        return None


def _moment(moment: dict[str, Any], lengths: Mapping[str, int]) -> Moment:
    line = int(moment["line"])
    if moment["event"] not in EVENTS or not 1 <= line <= lengths[moment["path"]]:
        raise ValueError(moment)
    return Moment(
        event=moment["event"],
        file="" if moment["path"] == next(iter(lengths)) else moment["path"],
        line=line,
        input_line=int(moment["input_line"]),
        call=int(moment["call"]),
        function=_text(moment["function"]),
        trail=tuple(c if type(c) is int else _text(c) for c in moment["trail"][:MAX_ITEMS]),
        variables=tuple(
            (tuple((_text(name), _text(caller)) for name, caller in names), _text(value))
            for names, value in moment["variables"][:MAX_ITEMS]
        ),
        conditions=tuple(
            Condition(_text(source), _text(values), bool(result), bool(is_bool))
            for source, values, result, is_bool in moment.get("conditions", ())[:MAX_ITEMS]
        ),
        value=_text(moment["value"]),
        screen=tuple(Piece(_text(kind), _text(text)) for kind, text in moment["screen"]),
        busy=tuple(map(int, moment.get("busy", ()))),
    )


def _text(value: str) -> str:
    return value[:MAX_TEXT].encode(errors="backslashreplace").decode()
