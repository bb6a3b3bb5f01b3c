"""For running code that was changed by machine, and for learning where to change it."""

from __future__ import annotations

import sys
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from . import steps
from .errors import own_file

_LOOKS_PER_LINE = 2
_BYTES_PER_STEP = 200


def wary_step(code: CodeType, offset: int, target: int) -> Any:
    """Also stops a value that doubles in each round, which fills the memory in a few steps."""
    used = steps.used()
    if not used % 4 and 8 < used < 200:
        sizes = map(sys.getsizeof, sys._getframe(1).f_locals.values())
        if max(sizes, default=0) > _BYTES_PER_STEP * steps.granted():
            steps.stop("steps")
    return steps.step(code, offset, target)


def trace(work: Callable[[], object]) -> dict[str, Any]:
    """For each of the learner's files: which lines run, and what types the variables hold."""
    files: dict[str, dict[str, Any]] = {}

    def on_event(frame: FrameType, event: str, _: object) -> Any:
        file = own_file(frame.f_code.co_filename)
        if file is None:
            return None
        seen = files.setdefault(file, {"lines": {}, "shapes": {}})
        visits, shapes = seen["lines"], seen["shapes"]
        line = frame.f_lineno or 0
        visits[line] = visits.get(line, 0) + 1
        if visits[line] <= _LOOKS_PER_LINE or event == "exception":
            known = shapes.setdefault(frame.f_code.co_qualname.rpartition("<locals>.")[2], {})
            for name, value in frame.f_locals.items():
                shape = _shape(value, 3)
                if known.get(name, "NoneType") == "NoneType" or shape.startswith(known[name]):
                    known[name] = shape
        return on_event

    sys.settrace(on_event)
    try:
        work()
    finally:
        sys.settrace(None)
    return files


def _shape(value: Any, depth: int) -> str:
    """As edits/shapes.py reads it."""
    kind = type(value)
    if kind in (list, tuple) and value and depth > 1:
        return f"{kind.__name__} {_shape(value[0], depth - 1)}"
    return kind.__name__
