"""Records the calls that a test makes of a solution: those that come from outside the solution."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import CodeType
from typing import Any

from .errors import own_file

TOOL = 3
MAX_CALLS = 200
MAX_STARTS = 2_000
"""Of one function. Watching more would make a heavy test run out of time."""
_monitoring: Any = getattr(sys, "monitoring", None)


@dataclass
class RecordedCall:
    function: str
    """As `area`, `Account.withdraw` or `<module>`."""
    arguments: list[str] | None
    """The `repr` of each, as it came in. None unless all are plain values."""
    returned: bool = False


@contextmanager
def recorded_calls() -> Iterator[list[RecordedCall]]:
    calls: list[RecordedCall] = []
    starts = Counter[CodeType]()

    def begin(code: CodeType, _offset: int) -> Any:
        starts[code] += 1
        if own_file(code.co_filename) is None or starts[code] > MAX_STARTS:
            return _monitoring.DISABLE
        frame = sys._getframe(1)
        if is_from_outside(frame):
            values = [frame.f_locals[name] for name in code.co_varnames[: code.co_argcount]]
            wanted = len(calls) < MAX_CALLS and _is_plain(values)
            calls.append(RecordedCall(code.co_qualname, [*map(repr, values)] if wanted else None))
        return None

    def end(code: CodeType, _offset: int, _result: object) -> Any:
        if own_file(code.co_filename) is None:
            return _monitoring.DISABLE
        if calls and is_from_outside(sys._getframe(1)):
            calls[-1].returned = True
            return _monitoring.DISABLE if starts[code] > MAX_STARTS else None
        return None

    events = _monitoring.events
    _monitoring.use_tool_id(TOOL, "calls")
    for event, callback in (
        (events.PY_START, begin),
        (events.PY_RETURN, end),
        (events.PY_YIELD, end),
    ):
        _monitoring.register_callback(TOOL, event, callback)
    _monitoring.restart_events()
    _monitoring.set_events(TOOL, events.PY_START | events.PY_RETURN | events.PY_YIELD)
    try:
        yield calls
    finally:
        _monitoring.set_events(TOOL, 0)
        _monitoring.free_tool_id(TOOL)


def is_from_outside(frame: Any) -> bool:
    while frame := frame.f_back:
        if own_file(frame.f_code.co_filename) is not None:
            return False
    return True


def _is_plain(value: Any, depth: int = 0) -> bool:
    if type(value) is dict:
        value = [*value, *value.values()]
    if type(value) in (list, tuple, set):
        return depth < 6 and all(_is_plain(item, depth + 1) for item in value)
    return value is None or type(value) in (bool, int, float, str)
