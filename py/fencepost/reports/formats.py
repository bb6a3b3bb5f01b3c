"""The output formats. Each is a module with `render(run)`, imported only when it is asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ..text import Text
    from .postings import Posting
    from .results import GradingRun

Format = Literal[
    "text", "json", "junit", "csv", "canvas", "moodle", "gradescope", "html", "feedback"
]
GRADEBOOKS: tuple[Format, ...] = ("canvas", "moodle")


@dataclass(frozen=True)
class Plan:
    """What a format says before grading starts."""

    column: str | None = None
    warnings: Sequence[Text] = ()


def plan(name: Format, run: GradingRun) -> Plan:
    """For a run that has no marks yet. Raises InputError if the format cannot be written."""
    module = import_module(f"{__package__}.{name}")
    planned: Plan = module.plan(run) if hasattr(module, "plan") else Plan()
    return planned


def postings(gradebook: Format, run: GradingRun) -> list[Posting]:
    found: list[Posting] = import_module(f"{__package__}.{gradebook}").postings(run)
    return found


def render(name: Format, run: GradingRun) -> Iterator[bytes]:
    for piece in import_module(f"{__package__}.{name}").render(run):
        yield piece.encode("utf-8", "backslashreplace")


def write(name: Format, run: GradingRun, out: Path | None) -> None:
    from ..files import write_atomically

    if out and name == "feedback":
        from .feedback import write_feedback

        write_feedback(run, out)
    elif out:
        write_atomically(out, render(name, run))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(render(name, run))
        sys.stdout.buffer.flush()
