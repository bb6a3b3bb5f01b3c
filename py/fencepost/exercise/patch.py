"""A known mistake's variant, as the reference's source with a few replacements."""

from __future__ import annotations

from ..model.exercise import Patch


class PatchError(ValueError):
    """Holds the text that does not occur exactly once."""


def apply_patch(source: str, patch: Patch) -> str:
    """Later lines of a replacement take the indentation of the line where it starts."""
    for old, new in patch:
        if not old or source.count(old) != 1:
            raise PatchError(old)
        before, after = source.split(old)
        line = before.rpartition("\n")[2]
        indent = line[: len(line) - len(line.lstrip())]
        source = before + new.replace("\n", "\n" + indent) + after
    return source
