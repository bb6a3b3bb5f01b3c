"""One change to a source text, and how several are made at once."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from .kinds import Kind

# What an edit costs: how unlikely it is to be the one that is needed. Cheap ones are tried first.
OBVIOUS, LIKELY, COMMON, UNCOMMON, RARE = range(1, 6)

_TOKEN = re.compile(r"\w+|[ \t]+|[<>=!]=|.", re.DOTALL)


class Edit(NamedTuple):
    start: int
    end: int
    text: str
    """What stands in place of the characters from `start` to `end`."""
    kind: Kind
    cost: float
    line: int
    """The line that must run for the change to matter."""
    size: int = 0
    """How many lines it adds, removes or moves; 0 for a change inside `line`."""

    def apply(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]


def apply_all(source: str, edits: Sequence[Edit]) -> str | None:
    """Each edit is of `source` itself. None when two of them change the same token."""
    if len(edits) == 1:
        return edits[0].apply(source)
    pieces, done = [], 0
    for start, end, text in sorted(_splices(source, edits), key=_reading_order):
        if start < done:
            return None
        pieces += [source[done:start], text]
        done = end
    return "".join([*pieces, source[done:]])


def _splices(source: str, edits: Sequence[Edit]) -> Iterator[tuple[int, int, str]]:
    """Only the tokens that change, so that one edit can lie inside another. Outer edits first."""
    for edit in sorted(edits, key=lambda edit: (-edit.end, -edit.start)):
        for start, end, text in changed_tokens(source[edit.start : edit.end], edit.text):
            yield edit.start + start, edit.start + end, text


def _reading_order(splice: tuple[int, int, str]) -> tuple[int, int, bool]:
    """A new line goes before what is put at the start of the next one."""
    start, end, text = splice
    return start, end, not text.endswith("\n")


@lru_cache(maxsize=4096)
def changed_tokens(old: str, new: str) -> list[tuple[int, int, str]]:
    """Each span of `old` that differs, with the text that `new` has there."""
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    return [
        (len("".join(before[:a])), len("".join(before[:b])), "".join(after[c:d]))
        for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
        if tag != "equal"
    ]
