"""Keeps a course's private cases out of git."""

from __future__ import annotations

from contextlib import suppress
from pathlib import Path

from ..exercise.private_record import record_private_files
from ..model.exercise import Exercise

IGNORE_RULES = b"""\
# These hold private cases: case files, tests, the page's downloads and Gradescope exports.
# Git leaves them out, so keep a copy somewhere private.
private*.json*
private*.txt*
private-tests/
*.case*.json
*.zip
"""
_NEWEST_RULE = b"private-tests/"


def ignore_private_cases(exercises: Path) -> None:
    """For a course whose rules are older than private-tests/."""
    own = exercises / ".gitignore"
    rules = [
        path.read_bytes() if path.is_file() else b"" for path in (exercises.parent / own.name, own)
    ]
    if any(_NEWEST_RULE in text.split() for text in rules):
        return
    with own.open("ab") as file:
        file.write(b"\n" * bool(rules[1]) + IGNORE_RULES)


def ignore_private_files(folder: Path, exercise: Exercise) -> None:
    """`exercise` is an oracle's, which knows them unless it lacks the cases that use them."""
    if not exercise.lacks_private_cases:
        with suppress(OSError):  # nothing can be committed from a read-only course
            record_private_files(folder, exercise.private_files)
