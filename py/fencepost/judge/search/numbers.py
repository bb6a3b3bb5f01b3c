"""Numbers: the cases' range and sign, crowded round the boundaries."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ..smaller import lower
from .clues import Clues
from .domain import Domain, Draw


class Numbers(Domain):
    def __init__(self, samples: Sequence[float], clues: Clues, asserted: bool) -> None:
        super().__init__(samples)
        self._kinds = sorted({type(sample) for sample in samples}, key=lambda kind: kind is float)
        least, most = min(samples), max(samples)
        self._zero = 0 in samples or (least < 0 < most and (asserted or len(self.samples) > 2))
        self._digits = max((_decimals(sample) for sample in samples), default=0)
        sides = [bound + step for bound in clues.bounds for step in (-1, 0, 1)]
        self._high = max([most, *sides]) if most > 0 else most
        if least < 0:
            self._low = min([least, *sides])
        elif self._kinds == [int] and not asserted:
            self._low = least if least <= 2 else 1  # cases that stop at 2 often do so on purpose
        else:
            self._low = min(least, 1)
        self._factors = [n for n in clues.numbers if type(n) is int and 1 < n < self._high]
        near = [number + step for number in clues.numbers for step in (-1, 0, 1)]
        self._landmarks = [
            n for n in (*near, self._low, self._high) if self._low <= n <= self._high
        ]
        self._origin = int(min(max(0, self._low), self._high))

    def allows(self, value: Any) -> bool:
        if type(value) not in self._kinds or not self._low <= value <= self._high:
            return False
        return bool(value or self._zero)

    def make(self, draw: Draw) -> Any:
        for _ in range(6):
            value = self._candidate(draw)
            kind = draw.rng.choice(self._kinds)
            value = round(value) if kind is int else round(float(value), self._digits)
            if self.allows(value):
                break
        else:
            value = draw.rng.choice(self.samples)
        draw.used.append(value)
        return value

    def simpler(self, value: Any) -> Iterator[Any]:
        sign, whole = (1 if value > 0 else -1), int(abs(value))
        steps = [sign * step for step in lower(whole, min(abs(self._origin), whole))]
        marks = [mark for mark in self._landmarks if abs(mark) < whole and mark == int(mark)]
        rounded = [sign * whole] if whole != abs(value) else []
        positive = [-value] if value < 0 else []
        for each in (*sorted({*steps, *marks}, key=abs), *rounded, *positive):
            yield type(value)(each)

    def _candidate(self, draw: Draw) -> float:
        rng, roll = draw.rng, draw.rng.random()
        step = rng.choice([0, 0, -1, 1]) * rng.choice([1, 10**-self._digits])
        earlier = [each for each in draw.used if type(each) in (int, float) and abs(each) < 1e15]
        if earlier and draw.chance(draw.crowding / 2):
            return float(rng.choice(earlier))
        if earlier and draw.chance(0.4):
            base = rng.choice(earlier)
            return float(rng.choice([base] * 5 + [sum(earlier), base * rng.randint(2, 3)]) + step)
        if roll < 0.3:
            return self._origin + rng.randint(-1, 2 + draw.size)
        if roll < 0.55:
            return float(rng.choice(self._landmarks) + step % 1)
        if roll < 0.7:
            sample: float = rng.choice(self.samples)
            return sample + step if step else sample
        anywhere = rng.randint(math.floor(self._low), math.ceil(self._high))
        if self._factors and roll < 0.85:
            return anywhere - anywhere % int(rng.choice(self._factors))
        return anywhere + rng.random() if self._digits else anywhere


def _decimals(number: float) -> int:
    if type(number) is int:
        return 0
    return next((digits for digits in range(1, 330) if round(number, digits) == number), 17)
