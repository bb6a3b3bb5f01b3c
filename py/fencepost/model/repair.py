"""A small change to a learner's file that was run, and that makes it pass."""

from __future__ import annotations

from dataclasses import dataclass

from ..text import Text


@dataclass(frozen=True)
class Change:
    """One run of neighbouring lines, before and after."""

    line: int
    """Where `before` starts in the learner's file, counted from 1. When `before` is empty, the
    line that `after` goes in front of."""
    before: tuple[str, ...]
    after: tuple[str, ...]


@dataclass(frozen=True)
class Repair:
    """The hints come in this order: `where`, `kind`, and on request `changes`."""

    lines: tuple[int, ...]
    """The lines of the learner's file to mark, counted from 1. For added lines, the one beside them."""
    where: Text
    """A sentence that names the lines, such as "Changing only line 7 makes everything pass." """
    kind: Text
    """Sentences that name the kind of change without giving it away."""
    changes: tuple[Change, ...]
    source: str
    """The whole file, repaired."""
    concept: str | None = None
    """The lesson's anchor, when all the cases that the repair mends are of that one concept."""
    file: str = ""
    """The module that it changes, as in a `Frame`."""
