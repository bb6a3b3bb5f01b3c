"""When two printed texts are the same."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from ..model.screen import Piece, may_ask, printed_lines, with_prompts
from ..model.values import Output

_NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")
_SPACES = re.compile(r"(?<!\d)\s+|\s+(?![\d\s])")
"""All but those between two digits, where they keep numbers apart."""


@dataclass(frozen=True)
class OutputRules:
    ignore_case: bool = False
    ignore_spaces: bool = False
    tolerance: float = 0

    def alike(self, expected: Output, actual: Output) -> bool:
        return expected.status == actual.status and not self.first_wrong_line(expected, actual)

    def first_wrong_line(
        self, expected: Output, actual: Output
    ) -> tuple[int, str | None, str | None] | None:
        """Its number in `actual.lines`, and both texts. None stands for a line that is not there."""
        wrong = self._first_difference(expected.lines, actual.lines)
        if not (wrong and (expected.pieces or actual.pieces)):
            return wrong
        # What one program takes for a prompt, the other may print at another moment.
        readings = [[printed_lines((Piece("printed", each.text),)) for each in (expected, actual)]]
        if any(piece.kind == "prompt" for piece in expected.screen):
            readings.append([expected.lines, printed_lines(with_prompts(actual.pieces, may_ask))])
        return wrong if all(self._first_difference(*reading) for reading in readings) else None

    def _first_difference(
        self, expected: Sequence[str], actual: Sequence[str]
    ) -> tuple[int, str | None, str | None] | None:
        if expected == actual:
            return None
        wanted, got = (
            [(n, line) for n, line in enumerate(lines, 1) if line or not self.ignore_spaces]
            for lines in (expected, actual)
        )
        absent: tuple[int, str | None] = len(actual) + 1, None
        for (_, right), (number, yours) in zip_longest(wanted, got, fillvalue=absent):
            if right is None or yours is None or not self.same_line(right, yours):
                return number, right, yours
        return None

    def same_line(self, expected: str, actual: str) -> bool:
        expected, actual = self.plain(expected), self.plain(actual)
        if expected == actual or not self.tolerance:
            return expected == actual
        wanted, got = _NUMBER.split(expected), _NUMBER.split(actual)
        return wanted[::2] == got[::2] and all(
            one == other or abs(float(one) - float(other)) <= self.tolerance * (1 + 1e-9)
            for one, other in zip(wanted[1::2], got[1::2], strict=True)
        )

    def plain(self, line: str) -> str:
        """Without what the exercise ignores."""
        line = line.casefold() if self.ignore_case else line
        return _SPACES.sub("", " ".join(line.split())) if self.ignore_spaces else line
