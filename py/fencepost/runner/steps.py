"""Counts the work of loaded code: a step is a call, or one round of a loop.

A call that is cut off by its count stops at the same place on every machine, and the interpreter
lives on. Only the code that `count_in` was given pays for the counting.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType, FrameType
from typing import Any, NoReturn

TOOL = 4
UNLIMITED = 1 << 29

Overtime = Callable[[FrameType, int], None]
"""Told of each step past the limit, with the jump's target or 0. It ends the call by `stop`."""

_monitoring: Any = getattr(sys, "monitoring", None)  # the hosts import this on older Pythons
_left = _granted = UNLIMITED
_overtime: Overtime | None = None
_stopped = ""


class Runaway(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


def grant(steps: int, overtime: Overtime | None = None) -> None:
    global _left, _granted, _overtime, _stopped
    _left = _granted = steps or UNLIMITED
    _overtime, _stopped = overtime, ""


def granted() -> int:
    return _granted


def used() -> int:
    return _granted - _left


def stop(why: str) -> NoReturn:
    """End the call. If a bare `except:` swallows this, the next step raises it again."""
    global _left, _stopped
    _left, _stopped = -1, _stopped or why
    raise Runaway(_stopped)


def stopped() -> str:
    """Why the call was ended, if it was."""
    return _stopped


def count_in(code: CodeType, *, counted: bool = True) -> CodeType:
    events = _monitoring.events
    if _monitoring.get_tool(TOOL) is None:
        _monitoring.use_tool_id(TOOL, "steps")
        _monitoring.register_callback(TOOL, events.JUMP, step)
        _monitoring.register_callback(TOOL, events.PY_START, step)
    _monitoring.set_local_events(TOOL, code, events.JUMP | events.PY_START if counted else 0)
    for constant in code.co_consts:
        if type(constant) is CodeType:
            count_in(constant, counted=counted)
    return code


@contextmanager
def jumps_go_to(callback: Callable[[CodeType, int, int], Any]) -> Iterator[None]:
    _monitoring.register_callback(TOOL, _monitoring.events.JUMP, callback)
    try:
        yield
    finally:
        _monitoring.register_callback(TOOL, _monitoring.events.JUMP, step)


def step(code: CodeType, offset: int, target: int = 0) -> Any:
    global _left
    if target > offset:  # a jump forward is no loop
        return _monitoring.DISABLE
    if (_left := _left - 1) < 0:
        if _stopped or _overtime is None:
            stop("steps")
        _overtime(sys._getframe(1), target)
    return None
