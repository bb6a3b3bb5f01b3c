"""The learner's calls that are under way in a recording, and the trail that leads to each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from inspect import getargvalues
from itertools import islice
from types import FrameType
from typing import Any

from .record_conditions import Noted
from .record_objects import FILE
from .record_values import LEFT_OUT, is_own_object, label, shown

OUTER_CALLS, INNER_CALLS = 2, 4
"""What is kept of a deep trail."""
MAX_ARGUMENTS = 6
ARGUMENT_CHARACTERS = 30
INPUT = "<input>"
"""Stands for the input where a caller is named."""

Moment = dict[str, Any]
"""judge/recording.py names its fields."""


@dataclass(eq=False)
class OpenCall:
    frame: FrameType
    path: str
    number: int
    caller: OpenCall | None
    input_frame: FrameType | None
    input_line: int
    arguments: dict[str, Any]
    line: int = 0
    """The line that has begun, and has no moment yet."""
    raising: bool = False
    exception: Callable[[], Moment] | None = None
    """The moment at which the last exception to come through here began."""
    conditions: list[Noted] = field(default_factory=list)
    visits: dict[int, int] = field(default_factory=dict)
    """For each line, how many lines of the whole run had begun when it last did."""

    @property
    def function(self) -> str:
        return self.frame.f_code.co_name

    @cached_property
    def title(self) -> str:
        """As `Cart.add(self=Cart#1, item='tea')`. It is first read as the call begins."""
        arguments = [
            f"{name}={label(value) if is_own_object(value) else shown(value, ARGUMENT_CHARACTERS)}"
            for name, value in self.arguments.items()
        ]
        if len(arguments) > MAX_ARGUMENTS:
            arguments[MAX_ARGUMENTS:] = [LEFT_OUT]
        name = self.frame.f_code.co_qualname.rpartition("<locals>.")[2]
        return f"{name}({', '.join(arguments)})"

    def trail(self) -> list[str | int]:
        """The calls that lead here, this one last. A number says how many are left out there."""
        calls = [call for call in self._outwards() if call.function != FILE][::-1]
        left_out = len(calls) - OUTER_CALLS - INNER_CALLS
        if left_out < 2:
            return [call.title for call in calls]
        outer, inner = calls[:OUTER_CALLS], calls[-INNER_CALLS:]
        return [*(call.title for call in outer), left_out, *(call.title for call in inner)]

    def callers(self) -> Iterator[tuple[str, FrameType]]:
        """The nearest ones, and the input."""
        for call in islice(self._outwards(), 1, INNER_CALLS):
            yield call.function, call.frame
        if self.input_frame:
            yield INPUT, self.input_frame

    def _outwards(self) -> Iterator[OpenCall]:
        call: OpenCall | None = self
        while call:
            yield call
            call = call.caller


def begin_call(
    frame: FrameType, path: str, number: int, caller: OpenCall | None, input_file: str
) -> OpenCall:
    origin = caller.input_frame if caller else _outermost(frame, input_file)
    line = origin.f_lineno if origin else 0
    return OpenCall(frame, path, number, caller, origin, line, _arguments(frame))


def _outermost(frame: FrameType | None, filename: str) -> FrameType | None:
    found = None
    while frame:
        if frame.f_code.co_filename == filename:
            found = frame
        frame = frame.f_back
    return found


def _arguments(frame: FrameType) -> dict[str, Any]:
    names, star, stars, values = getargvalues(frame)
    given = (name for name in (*names, star, stars) if name and name.isidentifier())
    return {name: values[name] for name in given if name in values}
