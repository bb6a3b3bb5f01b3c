"""What a reading has to say: problems, which refuse the data, and notes, which do not."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice

from ..problems import InputError, Problem
from ..text import Text
from .limits import MAX_PROBLEMS

_MORE = Text(
    f"There are more problems than these {MAX_PROBLEMS}. Correct them and try again.",
    f"위의 {MAX_PROBLEMS}개 말고도 문제가 더 있습니다. 먼저 고친 뒤 다시 해 보세요.",
)


class Unfit(Exception):
    """A value that does not fit its shape. Whoever catches it knows the place."""

    def __init__(self, en: str, ko: str) -> None:
        super().__init__(en, ko)
        self.message = Text(en, ko)


@dataclass(frozen=True)
class Remarks:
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
        if self.problems:
            raise InputError(*self.problems)


def shortened(text: str, width: int = 40) -> str:
    text = text if len(text) <= width else f"{text[:width]}…"
    return text if text.isprintable() else repr(text)[1:-1]


def quoted(text: str) -> str:
    return f'"{shortened(text)}"'


def listed(names: Iterable[str], most: int = 8) -> str:
    shown = [shortened(name) for name in islice(names, most + 1)]
    return ", ".join(shown if len(shown) <= most else [*shown[:most], "…"])


def misspelling(wanted: str, present: Iterable[str]) -> Text | None:
    """Advice, if one of the names that are there looks like the one that is not."""
    from difflib import get_close_matches

    spellings = {name[:80].casefold(): name for name in islice(present, 100)}
    for close in get_close_matches(wanted.casefold(), spellings, n=1):
        found = quoted(spellings[close])
        return Text(
            f"If {found} stands for it, rename that to {wanted}.",
            f"{found} 대신 {wanted} 이름을 써야 하는지 확인하세요.",
        )
    return None
