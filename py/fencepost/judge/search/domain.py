"""A domain is the values that may stand in one place, as far as the cases show."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

MAX_VALUES = 120


@dataclass
class Draw:
    """The making of one input."""

    rng: Random
    size: int
    """About how many items a collection gets."""
    crowding: float
    """How likely a word or an item is to repeat an earlier one."""
    used: list[Any] = field(default_factory=list)
    """Numbers and words so far. Boundaries lie where one of them meets another."""

    @property
    def spent(self) -> bool:
        """Trying again at every depth would otherwise multiply."""
        return len(self.used) > MAX_VALUES

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability


class Domain:
    """This one holds its samples and nothing else."""

    def __init__(self, samples: Sequence[Any]) -> None:
        self.samples = list({repr(sample): sample for sample in samples}.values())

    def allows(self, value: Any) -> bool:
        return value in self.samples

    def make(self, draw: Draw) -> Any:
        """A value that is likely, but not sure, to be allowed."""
        earlier = [value for value in draw.used[-24:] if type(value) is str and self.allows(value)]
        value = draw.rng.choice(earlier if earlier and draw.chance(draw.crowding) else self.samples)
        draw.used.append(value)
        return value

    def simpler(self, value: Any) -> Iterator[Any]:
        """Simplest first. They need not be allowed."""
        before = self.samples[: self.samples.index(value)] if value in self.samples else []
        return iter(before[:2])
