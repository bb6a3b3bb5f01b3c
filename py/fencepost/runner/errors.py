"""Exceptions as plain data, with the learner's frames alone."""

from __future__ import annotations

from typing import Any

from .requests import MAIN
from .steps import Runaway

MAX_MESSAGE = 500
MAX_TEACHERS_MESSAGE = 4_000
MAX_FRAMES = 8

FILENAME = MAIN
own_files = {MAIN: ""}
"""The files of the solution in use, by path, each with its name in replies. The main one has none."""


class FailedTest(AssertionError):
    """Its message is the line of the teacher's test that failed, a colon, and why."""


def own_file(filename: str | None) -> str | None:
    """The name in replies of the file that some code is from. None if it is not the learner's."""
    return own_files.get(filename or "")


def learner_frames(error: BaseException) -> list[tuple[int, str, str]]:
    """Each with its line, function and file."""
    frames = []
    entry = error.__traceback__
    while entry:
        code = entry.tb_frame.f_code
        if (file := own_file(code.co_filename)) is not None:
            frames.append((entry.tb_lineno or code.co_firstlineno, code.co_name, file))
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
        first = next((each for each in error.args[:1] if isinstance(each, str)), "")
    except Exception:  # the learner's own __str__
        message = first = ""
    if isinstance(error, SyntaxError) and (file := own_file(error.filename)) is not None:
        frames, message = [(error.lineno or 1, "", file)], error.msg
    room = MAX_TEACHERS_MESSAGE if type(error) is FailedTest else MAX_MESSAGE
    types = [kind.__name__ for kind in type(error).__mro__[:-1]]
    reply = {"raised": types, "message": message[:room], "frames": frames}
    return reply if first == message else reply | {"first": first[:MAX_MESSAGE]}
