"""A wrong version of a reference, kept as the one change that makes it."""

from __future__ import annotations

from dataclasses import dataclass

from ..text import Text


@dataclass(frozen=True)
class Mutant:
    kind: Text
    line: int
    start: int
    end: int
    text: str
    """What stands in place of the reference's characters from `start` to `end`."""
    file: str = ""
    """The module that it changes, as in a `Frame`."""

    def source(self, reference: str) -> str:
        return reference[: self.start] + self.text + reference[self.end :]
