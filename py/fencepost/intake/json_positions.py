"""Finds the line of a path in valid JSON, which `json.loads` does not keep."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from itertools import count

from .document import Path

_Member = tuple[str | int, int]
_BETWEEN = re.compile(r"[\s,:]*")
_DECODER = json.JSONDecoder()


class JsonPositions:
    """Reads no further than it is asked to, and no list or object twice."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._read: dict[int, tuple[dict[str | int, int], Iterator[_Member]]] = {}

    def __call__(self, path: Path) -> tuple[int, int]:
        text, at = self._text, self._skip(0)
        for step in path:
            if text[at] not in "[{" or (inner := self._member(at, step)) is None:
                break
            at = inner
        return text.count("\n", 0, at) + 1, at - text.rfind("\n", 0, at)

    def _member(self, start: int, wanted: str | int) -> int | None:
        known, rest = self._read.setdefault(start, ({}, self._members(start)))
        while wanted not in known and (member := next(rest, None)):
            known[member[0]] = member[1]
        return known.get(wanted)

    def _members(self, start: int) -> Iterator[_Member]:
        text, at = self._text, start + 1
        for index in count():
            at = self._skip(at)
            if text[at] in "]}":
                return
            key = index
            if text[start] == "{":
                key, at = _DECODER.raw_decode(text, at)
                at = self._skip(at)
            yield key, at
            at = _DECODER.raw_decode(text, at)[1]

    def _skip(self, at: int) -> int:
        return next(_BETWEEN.finditer(self._text, at)).end()
