"""Which lines of a repaired file are which lines of the learner's."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from difflib import SequenceMatcher

from ..edits.listing import split_lines


class LineMap:
    """Lines are counted from 1."""

    def __init__(self, original: str, edited: str) -> None:
        before, after = split_lines(original), split_lines(edited)
        self.changed: set[int] = set()
        """Of the edited text."""
        self._origins: dict[int, Sequence[int]] = {}
        for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
            for offset, line in enumerate(range(c + 1, d + 1)):
                self._origins[line] = [a + 1 + offset] if b - a == d - c else range(a + 1, b + 1)
                if tag != "equal":
                    self.changed.add(line)

    def original(self, edited_lines: Collection[int | None]) -> frozenset[int]:
        """An added line has none."""
        return frozenset(n for line in edited_lines for n in self._origins.get(line or 0, ()))
