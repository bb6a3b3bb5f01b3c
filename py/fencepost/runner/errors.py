"""Exceptions as plain data, with the learner's frames alone."""

from __future__ import annotations

from typing import Any

FILENAME = "solution.py"
MAX_MESSAGE = 500
MAX_FRAMES = 8


def learner_frames(error: BaseException) -> list[tuple[int, str]]:
    frames = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if code.co_filename == FILENAME:
            frames.append((entry.tb_lineno, code.co_name))
        entry = entry.tb_next
    return frames


def type_names(error: BaseException) -> list[str]:
    return [kind.__name__ for kind in type(error).__mro__]


def describe(error: BaseException) -> dict[str, Any]:
    frames = learner_frames(error)[-MAX_FRAMES:]
    try:
        message = str(error)
    except Exception:  # the learner's own __str__
        message = ""
    if isinstance(error, SyntaxError) and error.filename == FILENAME:
        frames, message = [(error.lineno or 1, "")], error.msg
    return {
        "types": type_names(error),
        "message": message[:MAX_MESSAGE],
        "frames": frames,
    }
