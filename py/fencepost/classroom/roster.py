"""The class list: who should have handed something in."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from ..model.exercise import Exercise
from ..problems import InputError
from ..text import Text, name_key
from .choose import doubled, listed
from .gradebook import Gradebook, find_gradebook
from .matching import Entry, Index
from .model import Learner, Lms, NoGrade, Submission
from .sheet import MAX_TITLE_ROWS, Rows, cell, column_of, read_rows
from .worksheet import Worksheet, find_worksheet

ABSENT = NoGrade("missing", Text("No submission was found.", "제출물을 찾지 못했습니다."))
_ROLE = ("student", "learner", "학생", "수강생")
"""These head a column of names, but also fill a column of roles."""
_NAME = ("name", "full name", "student name", "이름", "성명", "학생명", "학생 이름", "학생 성명")
_ID = ("id", "student id", "student number", "sid", "id number", "학번", "학생 번호", "아이디")
_LOGIN = ("username", "login", "email", "email address", "이메일", "이메일 주소")


@dataclass(frozen=True)
class Roster:
    path: str
    rows: Rows
    header: Sequence[str]
    entries: Sequence[Entry]
    lms: Lms | None = None
    worksheet: Worksheet | None = None
    gradebook: Gradebook | None = None

    @cached_property
    def index(self) -> Index:
        return Index.of(self.entries, self.lms)

    def call(
        self, submissions: Sequence[Submission], exercise: Exercise, warn: Callable[[Text], None]
    ) -> list[Submission]:
        """The submissions under the list's names, then a row for each learner who has none."""
        if not self.header and len(self.entries[0].aliases) > 1:
            warn(_no_header(self))
        # Moodle numbers a group's download by the group, and a participant may have that number.
        groups = self._groups()
        matches = [
            []
            if name_key(each.learner.name) in groups
            else self.index.match(each.learner, exercise, each.name.rpartition("/")[2])
            for each in submissions
        ]
        claims: dict[Entry, list[Submission]] = defaultdict(list)
        for submission, match in zip(submissions, matches, strict=True):
            if len(match) == 1:
                claims[match[0]].append(submission)
        called = []
        for submission, match in zip(submissions, matches, strict=True):
            if len(match) > 1:
                warn(_contradicted(submission, match, self.path))
                # An import would follow the id, which is in doubt.
                called.append(replace(submission, learner=Learner(submission.learner.name)))
            elif not match or _are_namesakes(claims[match[0]]):
                warn(_not_listed(submission, self.path))
                called.append(submission)
            elif submission is claims[match[0]][0]:
                called.append(replace(_merged(claims[match[0]]), learner=match[0].learner))
        absent = [entry.learner for entry in self.entries if entry not in claims]
        return called + [Submission(learner.name, learner, ABSENT) for learner in absent]

    def _groups(self) -> set[str]:
        """A worksheet's group column stands one or two places before the grade."""
        if not self.worksheet:
            return set()
        columns = [c for c in (self.worksheet.grade - 2, self.worksheet.grade - 1) if c > 1]
        cells = {name_key(cell(self.rows[e.row], c)) for e in self.entries for c in columns}
        return cells - {name_key(entry.learner.name) for entry in self.entries} - {""}


def load_roster(path: Path) -> Roster:
    rows = read_rows(path)
    roster = _canvas(path, rows) or _moodle(path, rows) or _plain(path, rows)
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


def _canvas(path: Path, rows: Rows) -> Roster | None:
    if not (book := find_gradebook(rows)):
        return None
    header = rows[book.header]
    name = column_of(header, *_ROLE)
    names = range(book.id) if name is None else [name]
    aliases = _alias_columns(header)
    entries = [
        Entry(
            Learner(", ".join(cell(rows[row], column) for column in names) or id, id, "canvas"),
            row,
            tuple(cell(rows[row], column) for column in aliases),
        )
        for row in range(book.header + 1, len(rows))
        if (id := _id(rows[row], book.id))
    ]
    return Roster(str(path), rows, header, entries, "canvas", gradebook=book)


def _plain(path: Path, rows: Rows) -> Roster:
    """A table with a name or an id column, or bare names."""
    header = max(rows[:MAX_TITLE_ROWS], key=_likeness_to_header, default=[])
    if not any(_likeness_to_header(header)):
        header = []
    headings = _headings(header)
    name, id = column_of(headings, *_NAME, *_ROLE), column_of(headings, *_ID, *_LOGIN)
    aliases = _alias_columns(header)
    entries = []
    for index in range(rows.index(header) + 1 if header else 0, len(rows)):
        row = rows[index]
        if not header:
            cells = tuple(filter(None, map(str.strip, row)))
            entry = Entry(Learner(", ".join(cells)), index, cells)
        else:
            learner = Learner(cell(row, name) or _id(row, id), _id(row, id))
            entry = Entry(learner, index, tuple(cell(row, column) for column in aliases))
        if entry.learner.name and row != header:
            entries.append(entry)
    return Roster(str(path), rows, header, entries)


def _likeness_to_header(row: Sequence[str]) -> tuple[int, bool, float]:
    """A title may hold a heading's word too, but fewer of them, and among other words."""
    headings = [heading for heading in _headings(row) if heading.strip()]
    kinds = sum(column_of(headings, *kind) is not None for kind in (_NAME + _ROLE, _ID, _LOGIN))
    is_plain = column_of(headings, *_NAME, *_ID, *_LOGIN) is not None
    return kinds, is_plain, kinds / len(headings) if is_plain else 0


def _headings(row: Sequence[str]) -> list[str]:
    """Without remarks, as in 이름(한글)."""
    return [heading.partition("(")[0] for heading in row]


def _id(row: Sequence[str], column: int | None) -> str:
    return cell(row, column).removesuffix(".0")  # a spreadsheet may add it


def _alias_columns(header: Sequence[str]) -> list[int]:
    return [
        column
        for column, heading in enumerate(_headings(header))
        if column_of([heading], *_ID[1:], *_LOGIN) is not None
        or re.search(r"\bSIS\b", heading, re.I)
    ]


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


def _contradicted(submission: Submission, entries: Sequence[Entry], path: str) -> Text:
    rows = listed([f"{entry.learner.name} {entry.learner.id}".strip() for entry in entries])
    return Text(
        f"{submission.name}: the numbers and names in it point to different rows of {path} ({rows}), so none gets the grade. Find out whose it is, and rename it.",
        f"{submission.name}: 파일 이름 속 번호나 이름이 {path}의 서로 다른 행({rows})을 가리켜 어느 쪽에도 성적을 넣지 않았습니다. 누구의 것인지 확인하고 파일 이름을 고치세요.",
    )


def _no_header(roster: Roster) -> Text:
    first = roster.entries[0].learner.name
    return Text(
        f"{roster.path}: no column was recognised, so every row is a learner, even the first ({first}). Head the columns `name` and `id`.",
        f"{roster.path}: 알아볼 수 있는 열 제목이 없어 첫 행({first})을 포함한 모든 행을 학습자로 읽었습니다. 열 제목을 `이름`과 `학번`으로 적으세요.",
    )
