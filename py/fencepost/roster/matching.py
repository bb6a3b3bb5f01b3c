"""Finds the rows of the class list that a name points to, by the numbers and names in it."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, permutations

from ..submissions.model import Learner, Lms

_TASK_WORDS = """
    hw homework assignment lab week ex exercise task problem q solution submission answer main
    final copy new old fixed late v test student work fencepost 과제 실습 문제 최종 수정 복사본
"""
"""These say what a file is, and not whose."""
_UNSPACED = re.compile(r"[가-힣\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]+")
"""In these scripts a whole name is written as one word."""
_MOST_WORDS = 6
_SHORTEST_PART = 3
_LONGEST_NAME = 40


@dataclass(frozen=True, eq=False)
class Listed:
    learner: Learner
    row: int
    cells: Sequence[str]
    aliases: tuple[str, ...]
    """Student numbers and logins, by which a file may be named."""
    github: str = ""


class Index:
    def __init__(self, entries: Sequence[Listed], work_names: Iterable[str] = ()) -> None:
        """`work_names` are further words that a file's name may hold, such as exercise ids."""
        self._task_words = set(_words(" ".join([_TASK_WORDS, *work_names])))
        self._users: dict[tuple[Lms | None, str], Listed] = {}
        self._aliases: dict[str, set[Listed]] = defaultdict(set)
        self._names: dict[str, set[Listed]] = defaultdict(set)
        self._name_parts: dict[str, set[Listed]] = defaultdict(set)
        for entry in entries:
            learner = entry.learner
            self._users[learner.lms, learner.id] = entry
            for alias in (*entry.aliases, "" if learner.lms else learner.id):
                self._aliases[_key(alias.partition("@")[0])].add(entry)
            self._names[_key(learner.name)].add(entry)
            for spelling in _spellings(learner.name):
                self._names[spelling].add(entry)
            for word in set(_words(learner.name)) - self._task_words:
                self._name_parts[word].add(entry)
        self._aliases.pop("", None)
        self._names.pop("", None)

    def named_by(self, name: str) -> Learner | None:
        found = self.match(Learner(name))
        return found.pop().learner if len(found) == 1 else None

    def has_id(self, lms: Lms, id: str) -> bool:
        return _key(id) in self._aliases if lms == "blackboard" else (lms, id) in self._users

    def match(self, learner: Learner, file_names: Sequence[str] = ()) -> set[Listed]:
        """The one row that every clue allows, or none; or several that the clues disagree on."""
        is_own_list = bool(learner.lms) and any(lms == learner.lms for lms, _ in self._users)
        if is_own_list and (user := self._users.get((learner.lms, learner.id))):
            namesakes = self._names.get(_key(learner.name), set())
            return {user} if user in namesakes else {user, *namesakes}
        logins = self._aliases.get(_key(learner.id), set())
        if learner.lms == "blackboard" and len(logins) == 1:
            return set(logins)
        parts = [*learner.name.split("/"), *file_names]
        by_number = [found for part in parts for found in self._numbered(part)]
        if learner.lms == "canvas" and len(learner.id) > 3:  # it may be a student number
            by_number += self._numbered(learner.id)
        # A name with an id that the service's own list lacks is a namesake's from outside it.
        by_name = [] if is_own_list else list(filter(None, map(self._whole_name, parts)))
        return self._agreed(by_number, by_name, parts) if by_number or by_name else set()

    def _agreed(
        self, by_number: list[set[Listed]], by_name: list[set[Listed]], parts: Sequence[str]
    ) -> set[Listed]:
        """Each clue is the rows that it allows."""
        by_name = by_name + [found for part in parts for found in self._names_within(part)]
        allowed = set.intersection(*by_number, *by_name)
        if len(allowed) != 1:
            return set() if allowed else set.union(*by_number, *by_name)
        [entry], text = allowed, "/".join(parts)
        if not by_name:
            return allowed | self._hints_at_others(text, entry)
        # With a number that the list should know but does not, this may be a namesake.
        has_number = any(re.search(r"\d{5}", each) for each in (*entry.aliases, entry.learner.id))
        return set() if not by_number and has_number and re.search(r"\d{5}", text) else allowed

    def _numbered(self, part: str) -> list[set[Listed]]:
        """20231236 in 20231236박민수, and user01 or 2023-12345 as a whole."""
        text = _folded(part)
        forms = (r"\d{4,}", r"[a-z]*\d[a-z\d]{2,}|[a-z]{3,}\d", r"\d+(?:-\d+)+")
        keys = {_key(found) for form in forms for found in re.findall(form, text)}
        keys = {key for key in keys if len(key) > 3 or len(re.findall(r"\d+", text)) == 1}
        return [self._aliases[key] for key in keys if key in self._aliases]

    def _whole_name(self, part: str) -> set[Listed]:
        """The part is a name or a login and nothing else. `kim_minji` is not Kim."""
        words = [word for word in _words(part) if word not in self._task_words]
        for key in (_key(part), "".join(words)):
            if found := self._names.get(key, set()) | self._aliases.get(key, set()):
                return found
        unspaced = (word for word in words if _UNSPACED.fullmatch(word) and len(word) > 2)
        return next((self._names[word] for word in unspaced if word in self._names), set())

    def _names_within(self, part: str) -> Iterator[set[Listed]]:
        """Whole names among other words. Kim Min is not found inside Kim Min Su."""
        words, reached = _words(part), 0
        for start in range(len(words)):
            for end in range(min(start + _MOST_WORDS, len(words)), max(start, reached), -1):
                run = words[start:end]
                is_task_word = len(run) == 1 and run[0] in self._task_words
                if not is_task_word and (found := self._names.get("".join(run))):
                    reached = end
                    yield found
                    break

    def _hints_at_others(self, text: str, entry: Listed) -> set[Listed]:
        """Those whose name stands here in part, or run into other letters, where its own does not."""
        words = [word for word in _words(text) if word not in self._task_words]
        hints = [
            self._name_parts.get(word, set())
            for word in words
            if len(word) >= _SHORTEST_PART or not word.isascii()
        ]
        for word in words:
            shortest = 2 if _UNSPACED.search(word) else 2 * _SHORTEST_PART
            hints += [
                self._names.get(word[start:end], set())
                for start in range(len(word))
                for end in range(start + shortest, min(start + _LONGEST_NAME, len(word)) + 1)
            ]
        others = {other for hint in hints if entry not in hint for other in hint}
        own = set(_words(entry.learner.name))
        # A shared surname does not outweigh another learner's given name.
        is_confirmed = any(hint == {entry} for hint in hints) or own <= set(words)
        return set() if is_confirmed else others


def _folded(text: str) -> str:
    """Without letter case or Latin accents, which people leave out of file names."""
    plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text.casefold()))
    return unicodedata.normalize("NFC", plain).translate(str.maketrans("ıłøđ", "ilod"))


def _kind(letter: str) -> str:
    """Not the pattern `\\w`, which leaves out the vowel signs of Thai and Indian scripts."""
    if unicodedata.category(letter)[0] not in "LM":
        return ""
    return "unspaced" if _UNSPACED.match(letter) else "spaced"


def _words(text: str) -> list[str]:
    return ["".join(letters) for kind, letters in groupby(_folded(text), _kind) if kind]


def _key(text: str) -> str:
    return "".join(letter for letter in _folded(text) if letter.isdigit() or _kind(letter))


def _spellings(name: str) -> Iterator[str]:
    """Its words in any order, run together."""
    words = [] if re.search(r"\d", name) else _words(name)
    if len(words) == 1 and _UNSPACED.fullmatch(words[0]) and len(words[0]) > 2:
        words = [words[0][0], words[0][1:]]  # a family name, then a given name
    if len(words) <= 4:
        yield from map("".join, permutations(words))
    else:
        yield from ("".join(words[turn:] + words[:turn]) for turn in range(len(words)))
