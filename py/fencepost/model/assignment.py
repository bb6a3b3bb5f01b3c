"""Several exercises that are handed in together and give one score."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from ..text import Text


@dataclass(frozen=True)
class Assignment:
    id: str
    title: Text
    points: Mapping[str, float]
    """What each exercise is worth, by its id, in the author's order."""

    @property
    def max_points(self) -> float:
        total = round(sum(self.points.values()), 2)
        return int(total) if total == int(total) else total
