"""Errors that are the input's fault: collected, located, and never shown as a traceback."""

from __future__ import annotations

from dataclasses import dataclass

from .text import Text


@dataclass(frozen=True)
class Problem:
    place: Text | None
    message: Text
    """What is wrong, then the fix."""

    def text(self) -> Text:
        return Text.join([self.place, self.message], ": ")


class InputError(Exception):
    """Bad data, bad usage or a broken exercise. The command exits with status 2."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = problems

    def __str__(self) -> str:
        return "\n".join(problem.text().en for problem in self.problems)

    @staticmethod
    def of(en: str, ko: str, *, place: str | None = None) -> InputError:
        return InputError(Problem(Text.same(place) if place else None, Text(en, ko)))
