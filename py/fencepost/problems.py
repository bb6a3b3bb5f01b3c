"""Errors that are the input's fault: collected, located, and never shown as a traceback."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from .text import Text


@dataclass(frozen=True)
class Problem:
    place: Text | None
    message: Text
    """What is wrong, then the fix."""

    def text(self) -> Text:
        return Text.join([self.place, self.message], ": ")


class Unfit(Exception):
    """What is wrong with a value, then the fix. Whoever catches it knows the place."""

    def __init__(self, en: str, ko: str) -> None:
        super().__init__(en, ko)
        self.message = Text(en, ko)


class InputError(Exception):
    """Bad data, bad usage or a broken exercise. The command exits with status 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.text().en for problem in self.problems)

    @staticmethod
    def of(en: str, ko: str, *, place: Text | str | None = None) -> InputError:
        words = Text.same(place) if isinstance(place, str) else place
        return InputError(Problem(words if place else None, Text(en, ko)))


def raise_any(problems: Iterable[Problem]) -> None:
    if found := tuple(problems):
        raise InputError(*found)
