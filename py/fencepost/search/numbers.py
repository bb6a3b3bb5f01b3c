"""Numbers: the cases' range and sign, crowded round the boundaries."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ..judge.smaller import lower
from .clues import Clues
from .domain import Domain, Draw

_SHARED_FACTOR_SAMPLES = 5


class Numbers(Domain):
    def __init__(self, samples: Sequence[float], clues: Clues, asserted: bool) -> None:
        super().__init__(samples)
        self._kinds = sorted({type(sample) for sample in samples}, key=lambda kind: kind is float)
        least, most = min(samples), max(samples)
        self._zero = 0 in samples or (least < 0 < most and asserted)
        self._digits = max((_decimals(sample) for sample in samples), default=0)
        sides = [bound + step for bound in clues.bounds for step in (-1, 0, 1)]
        self._high = max([most, *sides]) if most > 0 else most
        if least < 0:
            self._low = min([least, *sides])
        elif self._kinds == [int] and not asserted:
            self._low = least if least <= 2 else 1  # cases that stop at 2 often do so on purpose
        else:
            self._low = min(least, 1)
        self._zero = self._zero or (least < 0 < most and len(self.samples) > 2)
        whole = [int(sample) for sample in self.samples] if self._kinds == [int] else []
        enough = len(whole) >= _SHARED_FACTOR_SAMPLES
        self._even = enough and all(number % 2 == 0 for number in whole) and math.gcd(*whole) % 5
        self._odd = enough and all(number % 2 for number in whole) and len(whole) > 7
        near = [number + step for number in clues.numbers for step in (-1, 0, 1)]
        self._landmarks = [
            n for n in (*near, self._low, self._high) if self._low <= n <= self._high
        ]
        self._origin = int(min(max(0, self._low), self._high))

    def allows(self, value: Any) -> bool:
        if type(value) not in self._kinds or not self._low <= value <= self._high:
            return False
        wrong_parity = (self._even and value % 2) or (self._odd and value % 2 == 0)
        return bool(value or self._zero) and not wrong_parity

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
        earlier = [
            value for value in draw.used if type(value) in (int, float) and abs(value) < 1e18
        ]
        unit = rng.choice([1, 10**-self._digits])
        if earlier and roll < 0.4:
            base = rng.choice(earlier)
            base = rng.choice([base] * 5 + [sum(earlier), base * rng.randint(2, 3)])
            return (
                float(base + rng.choice([0, 0, -unit, unit])) if unit != 1 else base + _step(draw)
            )
        if roll < 0.6:
            return self._origin + rng.randint(-1, 2 + draw.size)
        if roll < 0.8:
            return rng.choice(self._landmarks)
        if roll < 0.9:
            return float(sample) if type(sample := rng.choice(self.samples)) is float else sample
        return rng.randint(math.floor(self._low), math.ceil(self._high))


def _step(draw: Draw) -> int:
    return draw.rng.choice([0, 0, -1, 1])


def _decimals(number: float) -> int:
    if type(number) is int:
        return 0
    return next((digits for digits in range(1, 330) if round(number, digits) == number), 17)
