"""The output formats. Each is a module with `render(run)`, imported only when it is asked for."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:
    from ...text import Text
    from ..model import Run, Submission
    from ..roster import Roster

Format = Literal["text", "json", "junit", "csv", "canvas", "moodle", "gradescope", "html"]


def check(name: Format, submissions: Sequence[Submission], roster: Roster | None) -> list[Text]:
    """Before grading: raise InputError if the format cannot be written, else return warnings."""
    module = import_module(f"{__name__}.{name}")
    return list(module.check(submissions, roster)) if hasattr(module, "check") else []


def render(name: Format, run: Run) -> Iterator[bytes]:
    for piece in import_module(f"{__name__}.{name}").render(run):
        yield piece.encode("utf-8", "backslashreplace")


def write(name: Format, run: Run, out: Path | None) -> None:
    from ...files import write_atomically

    if out:
        write_atomically(out, render(name, run))
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(render(name, run))
        sys.stdout.buffer.flush()
