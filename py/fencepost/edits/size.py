"""How many lines a change takes."""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher


def differences(before: Sequence[str], after: Sequence[str]) -> list[tuple[range, range]]:
    """The runs of lines that differ, counted from 0."""
    runs = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [(range(a, b), range(c, d)) for tag, a, b, c, d in runs if tag != "equal"]


def lines_changed(before: Sequence[str], after: Sequence[str]) -> int:
    """A run that is replaced counts as its longer side."""
    return sum(max(len(old), len(new)) for old, new in differences(before, after))
