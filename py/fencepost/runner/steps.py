"""Counts the work of loaded code: a step is a call, or one round of a loop.

A call that is cut off by its count stops at the same place on every machine, and the interpreter
lives on. Only the code that `count_in` was given pays for the counting.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

TOOL = 4
UNLIMITED = 1 << 29

_monitoring: Any = getattr(sys, "monitoring", None)  # the hosts import this on older Pythons
_left = _granted = UNLIMITED


class Runaway(BaseException):
    """Not an Exception, so that a learner's `except Exception` lets it through."""


def grant(steps: int) -> None:
    global _left, _granted
    _left = _granted = steps or UNLIMITED


def granted() -> int:
    return _granted


def used() -> int:
    return _granted - _left


def exhausted() -> bool:
    """True even if a bare `except:` has swallowed the Runaway."""
    return _left < 0


def exhaust() -> None:
    global _left
    _left = -1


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
        raise Runaway("steps")
    return None
