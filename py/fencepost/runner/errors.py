"""Exceptions as plain data, with the learner's frames alone."""

from __future__ import annotations

from typing import Any

from .steps import Runaway

FILENAME = "solution.py"
MAX_MESSAGE = 500
MAX_FRAMES = 8


def learner_frames(error: BaseException) -> list[tuple[int, str]]:
    frames = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename == FILENAME:
            frames.append((entry.tb_lineno or code.co_firstlineno, code.co_name))
        entry = entry.tb_next
    return frames


def describe(error: BaseException) -> dict[str, Any]:
    """As fields of a reply."""
    if isinstance(error, MemoryError):  # its frames hold the memory, so let them go
        error.__traceback__ = None
        return {"runaway": "memory"}
    frames = learner_frames(error)
    frames[1 : 1 - MAX_FRAMES] = []
    if isinstance(error, Runaway):
        return {"runaway": str(error), "frames": frames}
    try:
        message = str(error)
    except Exception:  # the learner's own __str__
        message = ""
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        frames, message = [(error.lineno or 1, "")], error.msg
    types = [kind.__name__ for kind in type(error).__mro__[:-1]]
    return {"raised": types, "message": message[:MAX_MESSAGE], "frames": frames}
