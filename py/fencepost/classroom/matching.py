"""Finds a submission's row in the class list, by the numbers and names in what it is called."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..model.exercise import Exercise
from ..text import name_key
from .model import Learner, Lms

_NUMBER = re.compile(r"\d{4,}")
_KOREAN_NAME = re.compile(r"[가-힣]{3,}")
"""It is written as one word, so it is whole wherever it stands."""
_MOST_WORDS_IN_A_NAME = 5


@dataclass(frozen=True)
class Entry:
    learner: Learner
    row: int
    aliases: tuple[str, ...]
    """Student numbers and logins, by which a file may be named."""


@dataclass(frozen=True)
class Index:
    lms: Lms | None
    entries: Mapping[tuple[str, str], set[Entry]]

    @staticmethod
    def of(entries: Sequence[Entry], lms: Lms | None) -> Index:
        index = defaultdict(set)
        for entry in entries:
            learner = entry.learner
            keys = {
                (learner.lms or "alias", name_key(learner.id)),
                ("name", name_key(learner.name)),
            }
            keys |= {("alias", name_key(alias.partition("@")[0])) for alias in entry.aliases}
            for key in keys:
                if key[1]:
                    index[key].add(entry)
        return Index(lms, index)

    def numbered(self, text: str) -> set[Entry]:
        """Those whose student number stands in `text`."""
        return self._find(["alias"], _numbers(text))

    def match(self, learner: Learner, exercise: Exercise, filename: str = "") -> list[Entry]:
        """One entry if it is surely this learner's; several if the clues contradict each other."""
        text = learner.name
        # What looks like Canvas's user id may be a student number.
        number = learner.id if learner.lms == "canvas" else ""
        if self.lms and learner.lms == self.lms:
            found = self._find([self.lms], [learner.id]) or self.numbered(number)
        else:
            text += f"/{number}/{filename}" if number else ""
            found = self.numbered(text) or {
                entry for part in learner.name.split("/") for entry in self._named(part, exercise)
            }
        words = _words(text, exercise)
        runs = (
            "".join(words[start : start + length])
            for start in range(len(words))
            for length in range(1, _MOST_WORDS_IN_A_NAME + 1)
        )
        # A list with no header holds its names as aliases.
        named = {
            entry
            for run in runs
            for entry in self._find(["name", "alias"], [run])
            if run == name_key(entry.learner.name) or not entry.learner.id
        }
        if found and found.isdisjoint(named):
            found |= named
        return sorted(found, key=lambda entry: entry.row)

    def _named(self, name: str, exercise: Exercise) -> set[Entry]:
        """By a login or a whole name. Part of a name is not enough."""
        bare = re.sub(re.escape(exercise.id), "", name, flags=re.I)
        if len(found := self._find(["alias", "name"], map(name_key, (name, bare)))) == 1:
            return found
        letters = "".join(_words(name, exercise))
        found = self._find(["alias", "name"], [letters, *_KOREAN_NAME.findall(name)])
        # With a number that the list should know but does not, this may be a namesake.
        doubtful = _numbers(name) and not self.lms and any(each.learner.id for each in found)
        return found if len(found) == 1 and not doubtful else set()

    def _find(self, kinds: Sequence[str], keys: Iterable[str]) -> set[Entry]:
        return {
            each for key in keys for kind in kinds for each in self.entries.get((kind, key), ())
        }


def _numbers(text: str) -> list[str]:
    """20231236 in 20231236박민수, and A1234 or 2023-12345 as a whole too."""
    wholes = re.findall(r"[^\W_]+", text) + re.findall(r"[A-Za-z\d]+", text)
    wholes += re.findall(r"\d+(?:-\d+)+", text)
    return _NUMBER.findall(text) + [
        name_key(word) for word in wholes if len(word) >= 4 and re.search(r"\d", word)
    ]


def _words(text: str, exercise: Exercise) -> list[str]:
    words = map(name_key, re.findall(r"[^\W\d_]+", text))
    return [word for word in words if word != name_key(exercise.id)]
