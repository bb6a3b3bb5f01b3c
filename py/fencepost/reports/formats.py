"""The output formats. Each is a module with `render(run)`, imported only when it is asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Literal, NamedTuple

from ..files import write_atomically
from ..submissions.model import Learner
from ..text import Text
from .results import GradingRun

Format = Literal[
    "text", "json", "junit", "csv", "canvas", "moodle", "gradescope", "html", "feedback"
]
GRADEBOOKS: tuple[Format, ...] = ("canvas", "moodle")


class Plan(NamedTuple):
    """What a format will do with a run."""

    column: str | None = None
    warnings: Sequence[Text] = ()
    """For the teacher, before grading starts."""
    advice: Sequence[Text] = ()
    """On the marks, once there are any."""
    kept_marks: Mapping[Learner, str] = {}


def plan(name: Format, run: GradingRun) -> Plan:
    """Raises InputError if the format cannot be written, even for a run with no marks yet."""
    module = import_module(f"{__package__}.{name}")
    planned: Plan = module.plan(run) if hasattr(module, "plan") else Plan()
    return planned


def render(name: Format, run: GradingRun) -> Iterator[bytes]:
    for piece in import_module(f"{__package__}.{name}").render(run):
        yield piece.encode("utf-8", "backslashreplace")


def write(name: Format, run: GradingRun, out: Path | None) -> list[Text]:
    """Returns what the teacher must know of it."""
    if out and name == "feedback":
        from .feedback import write_feedback

        return write_feedback(run, out)
    if out:
        write_atomically(out, render(name, run))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(render(name, run))
        sys.stdout.buffer.flush()
    return []
