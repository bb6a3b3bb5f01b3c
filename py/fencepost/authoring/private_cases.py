"""Keeps a course's private cases out of git."""

from __future__ import annotations

from pathlib import Path

IGNORE_RULES = b"""\
# These hold private cases: the case files, the page's downloads and Gradescope exports.
# Git leaves them out, so keep a copy somewhere private.
private*.json*
private*.txt*
*.case*.json
*.zip
"""
_TEXT_RULE = b"private*.txt*"


def ignore_private_cases(exercises: Path) -> None:
    """For a course whose rules are older than private.txt."""
    own = exercises / ".gitignore"
    rules = [
        path.read_bytes() if path.is_file() else b"" for path in (exercises.parent / own.name, own)
    ]
    if any(_TEXT_RULE in text.split() for text in rules):
        return
    with own.open("ab") as file:
        file.write(b"\n" * bool(rules[1]) + IGNORE_RULES)
