"""What a reading has to say: problems, which refuse the data, and notes, which do not."""

from __future__ import annotations

from dataclasses import dataclass, field

from ..problems import InputError, Problem, raise_any
from ..text import Text
from .limits import MAX_PROBLEMS

_MORE = Text(
    f"There are more problems than these {MAX_PROBLEMS}. Correct them and try again.",
    f"위의 {MAX_PROBLEMS}개 말고도 문제가 더 있습니다. 먼저 고친 뒤 다시 해 보세요.",
)


@dataclass(frozen=True)
class Diagnostics:
    problems: list[Problem] = field(default_factory=list)
    notes: list[Text] = field(default_factory=list)

    def refuse(self, place: Text | None, message: Text) -> None:
        if len(self.problems) == MAX_PROBLEMS:
            raise InputError(*self.problems, Problem(None, _MORE))
        self.problems.append(Problem(place, message))

    def note(self, en: str, ko: str) -> None:
        if Text(en, ko) not in self.notes:
            self.notes.append(Text(en, ko))

    def raise_problems(self) -> None:
        raise_any(self.problems)
