"""Strings: words of a fixed list, a fixed pattern such as a date's, or free text."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ..smaller import shorter
from .domain import Domain, Draw

_TOKEN = re.compile(r"\d+|[^\W\d_]+|.", re.DOTALL)
_WORD = re.compile(r"[^\W\d_]+")
_ENOUGH_SAMPLES = 4


class Pattern(Domain):
    """Every sample has the same run of numbers, words and marks, so those are recombined."""

    def __init__(self, samples: Sequence[str]) -> None:
        super().__init__(samples)
        columns = zip(*map(_TOKEN.findall, samples), strict=True)
        self._columns = [list(dict.fromkeys(column)) for column in columns]

    @staticmethod
    def fits(samples: Sequence[str]) -> bool:
        skeletons = {"".join(_kind(t[0].lower()) for t in _TOKEN.findall(s)) for s in samples}
        return len(skeletons) == 1 and len(skeleton := skeletons.pop()) > 1 and "9" in skeleton

    def allows(self, value: Any) -> bool:
        tokens = _TOKEN.findall(value)
        same_length = len(tokens) == len(self._columns)
        return same_length and all(map(list.__contains__, self._columns, tokens))

    def make(self, draw: Draw) -> str:
        return "".join(map(draw.rng.choice, self._columns))


class FreeText(Domain):
    """The samples' alphabet, with only such kinds of character side by side as they have."""

    def __init__(self, samples: Sequence[str]) -> None:
        super().__init__(samples)
        self._alphabet = sorted({letter for sample in samples for letter in sample})
        self._neighbours = {pair for sample in samples for pair in _neighbours(sample)}
        self._tokens = [token for sample in self.samples for token in _TOKEN.findall(sample)]
        words = [token for token in self._tokens if token.isalpha()]
        few = " " in self._alphabet and len(words) >= max(12, 3 * len({*words}))
        self._words = {*words} if few else None
        """Set when the texts are sentences in a small language, whose words must stay whole."""
        lengths = {len(sample) for sample in samples}
        are_letters = lengths == {1} and len(self.samples) > 1
        fixed = are_letters or (len(lengths) == 1 and len(self.samples) >= _ENOUGH_SAMPLES)
        self._length = lengths.pop() if fixed else None
        self._shortest = min(map(len, samples)) and 1
        self._is_grid = any("\n" in s for s in samples) and all(map(_has_even_lines, samples))
        self._traits = [
            trait
            for trait in (_is_balanced, _has_no_repeat, _is_sorted)
            if all(map(trait, samples))
            if trait is _is_balanced or sum(len(s) > 3 for s in self.samples) >= _ENOUGH_SAMPLES
        ]

    def allows(self, value: Any) -> bool:
        return (
            len(value) >= self._shortest
            and self._length in (None, len(value))
            and (not self._is_grid or _has_even_lines(value))
            and (not self._words or {*_WORD.findall(value)} <= self._words)
            and set(value) <= set(self._alphabet)
            and _neighbours(value) <= self._neighbours
            and all(trait(value) for trait in self._traits)
        )

    def make(self, draw: Draw) -> str:
        candidates = (self._candidate(draw) for _ in range(12 if self._alphabet else 0))
        value = next(filter(self.allows, candidates), draw.rng.choice(self.samples))
        draw.used.append(value)
        return str(value)

    def simpler(self, value: Any) -> Iterator[str]:
        yield from map("".join, shorter(_TOKEN.findall(value)))
        yield from map("".join, shorter(value))

    def _candidate(self, draw: Draw) -> str:
        rng, roll = draw.rng, draw.rng.random()
        earlier = [value for value in draw.used if type(value) is str and value]
        if roll < 0.3:
            letters = rng.choices(self._alphabet, k=2) + list(rng.choice(earlier or [""])[:3])
            return "".join(rng.choices(letters, k=self._length or draw.size))
        text = str(rng.choice(earlier if earlier and roll < 0.5 else self.samples))
        parts = _TOKEN.findall(text) if self._words or draw.chance(0.5) else list(text)
        if not self._length and draw.chance(0.7):  # keep some from either end
            head, tail = rng.randint(0, 2 * draw.size), rng.randint(0, draw.size)
            parts[head : max(head, len(parts) - tail)] = []
        spot = rng.randint(0, len(parts))
        others = (
            [rng.choice(self._tokens)],
            [rng.choice(self._alphabet)],
            parts[spot : spot + 1] * 2,
        )
        parts[spot : spot + rng.randint(0, 1)] = rng.choice([*others, [], parts[:spot][::-1]])
        return "".join(parts)


def _kind(letter: str) -> str:
    if letter.isalpha():
        return "A" if letter.isupper() else "a"
    return "9" if letter.isdigit() else letter


def _neighbours(text: str) -> set[tuple[str, str]]:
    pairs = pairwise(["", *map(_kind, text), ""])
    return {(one, other) for one, other in pairs if not (one == other and one.isalnum())}


def _is_balanced(text: str) -> bool:
    brackets, before = re.sub(r"[^()[\]{}]", "", text), None
    while brackets != before:
        brackets, before = re.sub(r"\(\)|\[]|{}", "", brackets), brackets
    return not brackets


def _has_even_lines(text: str) -> bool:
    return len({*map(len, text.splitlines())}) <= 1


def _has_no_repeat(text: str) -> bool:
    return len(set(text)) == len(text)


def _is_sorted(text: str) -> bool:
    return list(text) == sorted(text)
