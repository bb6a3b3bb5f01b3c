"""The class list: who should have handed something in."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..exercise.model import Exercise
from ..problems import InputError
from ..text import Text
from .choose import doubled
from .model import Learner, Lms, NoGrade, Submission
from .sheet import Rows, cell, column_of, folded, read_rows
from .worksheet import Worksheet, find_worksheet

ABSENT = NoGrade("missing", Text("No submission was found.", "제출물을 찾지 못했습니다."))
_NAME = (
    "name",
    "full name",
    "student",
    "student name",
    "learner",
    "이름",
    "성명",
    "학생",
    "학생명",
)
_ID = ("id", "student id", "student number", "sid", "id number", "학번", "아이디")
_LOGIN = ("username", "login", "email", "email address", "이메일", "이메일 주소")
_ALIASES = (*_ID[1:], *_LOGIN, "SIS User ID", "SIS Login ID")


@dataclass(frozen=True)
class Entry:
    learner: Learner
    row: int
    aliases: tuple[str, ...]
    """Student numbers and logins, by which a file may be named."""


@dataclass(frozen=True)
class Roster:
    path: str
    rows: Rows
    header: Sequence[str]
    entries: Sequence[Entry]
    lms: Lms | None = None
    worksheet: Worksheet | None = None

    def call(
        self, submissions: Sequence[Submission], exercise: Exercise, warn: Callable[[Text], None]
    ) -> list[Submission]:
        """The submissions under the list's names, then a row for each learner who has none."""
        index = _index(self.entries)
        # Moodle numbers a group's download by the group, and a participant may have that number.
        groups = self._groups()
        matches = [
            None
            if folded(each.learner.name) in groups
            else _match(each.learner, self.lms, index, exercise)
            for each in submissions
        ]
        claims: dict[Entry, list[Submission]] = defaultdict(list)
        for submission, entry in zip(submissions, matches, strict=True):
            if entry:
                claims[entry].append(submission)
        called = []
        for submission, entry in zip(submissions, matches, strict=True):
            if entry is None or _are_namesakes(claims[entry]):
                warn(_not_listed(submission, self.path))
                called.append(submission)
            elif submission is claims[entry][0]:
                called.append(replace(_merged(claims[entry]), learner=entry.learner))
        absent = [entry.learner for entry in self.entries if entry not in claims]
        return called + [Submission(learner.name, learner, ABSENT) for learner in absent]

    def _groups(self) -> set[str]:
        """A worksheet's group column stands one or two places before the grade."""
        if not self.worksheet:
            return set()
        columns = [c for c in (self.worksheet.grade - 2, self.worksheet.grade - 1) if c > 1]
        cells = {folded(cell(self.rows[e.row], c)) for e in self.entries for c in columns}
        return cells - {folded(entry.learner.name) for entry in self.entries} - {""}


def load_roster(path: Path) -> Roster:
    rows = read_rows(path)
    roster = _moodle(path, rows) or _listed(path, rows)
    if not roster.entries:
        raise InputError.of(
            "It lists no learner. Give one name to a line, or a CSV with a `name` or `id` column.",
            "학습자가 없습니다. 한 줄에 이름을 하나씩 적거나, `이름` 또는 `학번` 열이 있는 CSV를 지정하세요.",
            place=str(path),
        )
    counts = Counter(entry.learner.id for entry in roster.entries if entry.learner.id)
    if repeated := ", ".join(id for id, count in counts.items() if count > 1):
        raise InputError.of(
            f"These ids have more than one row: {repeated}. Keep one row for each learner.",
            f"여러 행에 나오는 ID가 있습니다: {repeated}. 학습자마다 한 행만 남기세요.",
            place=str(path),
        )
    return roster


def _moodle(path: Path, rows: Rows) -> Roster | None:
    if not (sheet := find_worksheet(rows)):
        return None
    header = rows[sheet.header]
    aliases = _alias_columns(header)
    entries = [
        Entry(
            Learner(cell(rows[row], sheet.name) or cell(rows[row], sheet.identifier), id, "moodle"),
            row,
            tuple(cell(rows[row], column) for column in aliases),
        )
        for row, id in sheet.participants.items()
    ]
    return Roster(str(path), rows, header, entries, "moodle", sheet)


def _listed(path: Path, rows: Rows) -> Roster:
    """Canvas's gradebook export, a table with a name or an id column, or bare names."""
    headers = (
        top
        for top, row in enumerate(rows[:20])
        if column_of(row, *_NAME, *_ID, *_LOGIN) is not None
    )
    top = next(headers, -1)
    header = rows[top] if top >= 0 else []
    name, id = column_of(header, *_NAME), column_of(header, *_ID, *_LOGIN)
    is_canvas = all(column_of(header, each) is not None for each in ("Student", "ID", "Section"))
    lms: Lms | None = "canvas" if is_canvas else None
    aliases = _alias_columns(header)
    entries = []
    for index in range(top + 1, len(rows)):
        row = rows[index]
        if not header:
            cells = tuple(filter(None, map(str.strip, row)))
            entry = Entry(Learner(", ".join(cells)), index, cells)
        else:
            number = cell(row, id).removesuffix(".0")  # a spreadsheet may add it
            learner = Learner(cell(row, name) or number, number, lms)
            entry = Entry(learner, index, tuple(cell(row, column) for column in aliases))
        # Canvas's "Points Possible" row has no id.
        if entry.learner.id if lms else entry.learner.name:
            entries.append(entry)
    return Roster(str(path), rows, header, entries, lms)


def _alias_columns(header: Sequence[str]) -> list[int]:
    return [column for heading in _ALIASES if (column := column_of(header, heading)) is not None]


_Index = Mapping[tuple[str, str], Sequence[Entry]]


def _index(entries: Sequence[Entry]) -> _Index:
    index = defaultdict(list)
    for entry in entries:
        learner = entry.learner
        keys = {(learner.lms or "alias", folded(learner.id)), ("name", folded(learner.name))}
        keys |= {("alias", folded(alias.partition("@")[0])) for alias in entry.aliases}
        for key in keys:
            if key[1]:
                index[key].append(entry)
    return index


def _match(learner: Learner, lms: Lms | None, index: _Index, exercise: Exercise) -> Entry | None:
    """The one entry that is surely this learner's. Part of a name is not enough."""
    if lms and learner.lms == lms:
        found = index.get((lms, learner.id), ())
        return found[0] if found else None
    for part in reversed(learner.name.split("/")):
        words = [
            word for word in map(folded, re.split(r"[\W_]+", part)) if word != folded(exercise.id)
        ]
        numbers = [word for word in words if len(word) >= 4 and re.search(r"\d", word)]
        letters = "".join(word for word in words if not word.isdigit())
        keys = [("alias", word) for word in (folded(part), "".join(words), *numbers)]
        keys += [("name", folded(part)), ("name", "".join(words))]
        for key in keys:
            if len(found := index.get(key, ())) == 1:
                return found[0]
        # With a number that the list should know but does not, this may be a namesake.
        found = index.get(("name", letters), ()) or index.get(("alias", letters), ())
        if len(found) == 1 and not (numbers and found[0].learner.id and not lms):
            return found[0]
    return None


def _are_namesakes(claims: Sequence[Submission]) -> bool:
    return len({each.learner.id for each in claims if each.learner.lms}) > 1


def _merged(claims: Sequence[Submission]) -> Submission:
    code = {each.source: each for each in reversed(claims) if isinstance(each.source, str)}
    if len(code) > 1:
        return replace(claims[0], source=doubled([each.name for each in claims]))
    return next(iter(code.values()), claims[0])


def _not_listed(submission: Submission, path: str) -> Text:
    return Text(
        f"{submission.name}: no single row of {path} matches it. Enter its grade by hand.",
        f"{submission.name}: {path}에서 이 제출물에 맞는 행을 하나로 정할 수 없습니다. 성적을 직접 입력하세요.",
    )
