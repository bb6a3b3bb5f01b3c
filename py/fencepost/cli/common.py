"""Options and error reporting that every command shares."""

from __future__ import annotations

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from ..problems import InputError
from ..terminal import printable
from ..text import Lang

ExerciseArgument = Annotated[str, typer.Argument(metavar="EXERCISE", help="The exercise's name.")]
CourseOption = Annotated[
    Path | None,
    typer.Option("--course", metavar="DIR", help="A course folder. Default: built-in exercises."),
]
LangOption = Annotated[
    Lang, typer.Option("--lang", envvar="FENCEPOST_LANG", help="The language of messages.")
]


@contextmanager
def reporting_errors(lang: Lang) -> Iterator[None]:
    """Turn bad input, and files that cannot be read or written, into messages and status 2."""
    try:
        yield
    except InputError as error:
        for problem in error.problems:
            print(printable(problem.text()[lang]), file=sys.stderr)
        raise typer.Exit(2) from None
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(printable(f"{where}{error.strerror or error}"), file=sys.stderr)
        raise typer.Exit(2) from None
