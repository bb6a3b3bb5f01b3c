"""Reads the class list: who should have handed something in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..intake.limits import MAX_SIZE, MAX_TITLE_ROWS
from ..intake.table_file import file_rows
from ..problems import InputError
from ..submissions.model import Learner
from .cells import Rows, cell, column_of
from .gradebook import Gradebook, find_gradebook
from .matching import Listed
from .worksheet import Worksheet, find_worksheet

_ROLE = ("student", "learner", "학생", "수강생")
"""These head a column of names, but also fill a column of roles."""
_NAME = ("name", "full name", "student name", "이름", "성명", "학생명", "학생 이름", "학생 성명")
_ID = ("id", "student id", "student number", "sid", "id number", "학번", "학생 번호", "아이디")
_LOGIN = ("username", "login", "email", "email address", "이메일", "이메일 주소")
_CLASSROOM = ("identifier", "github_username")
_FAMILY_NAME = ("last name", "surname", "family name", "성")
_GIVEN_NAME = ("first name", "given name", "이름")
_NO_LEARNER = re.compile(
    r"(```|~~~).*|((grand |class )?(totals?|average)|sum|count|mean|합\s*계|총\s*계|소\s*계|총\s*원|총\s*인원|평\s*균|총|계)"
    r"[\s:=(]*(\d[\d.,]*\s*(명|students?|learners?)?)?\)?",
    re.I,
)
"""The first cell of a total row, or a fence around pasted text."""


@dataclass(frozen=True)
class Roster:
    path: str
    rows: Rows
    header: Sequence[str]
    entries: Sequence[Listed]
    worksheet: Worksheet | None = None
    gradebook: Gradebook | None = None
    github_users: Mapping[str, Listed] = field(default_factory=dict)
    """By username, in lower case."""


def load_roster(path: Path) -> Roster:
    with path.open("rb") as file:
        rows = file_rows(file.read(MAX_SIZE + 1), place=str(path), suits=_has_header)
    roster = (
        _classroom(path, rows) or _canvas(path, rows) or _moodle(path, rows) or _plain(path, rows)
    )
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


def _has_header(sheet: str) -> bool:
    rows = (line.split(",") for line in sheet.splitlines()[:MAX_TITLE_ROWS])
    return any(any(_likeness_to_header(row)) for row in rows)


def _classroom(path: Path, rows: Rows) -> Roster | None:
    """Its `identifier` is whatever the teacher listed, and its `name` is often blank."""
    tops = (n for n, row in enumerate(rows[:MAX_TITLE_ROWS]) if _is_classroom_header(row))
    if (top := next(tops, None)) is None:
        return None
    identifier, username, name = (column_of(rows[top], each) for each in (*_CLASSROOM, "name"))
    entries, users = [], {}
    for index, row in enumerate(rows[top + 1 :], top + 1):
        id = _id(row, identifier) or cell(row, username)
        if id and not _NO_LEARNER.fullmatch(id):
            entries.append(Listed(Learner(cell(row, name) or id, id), index, ()))
            users[cell(row, username).casefold()] = entries[-1]
    users.pop("", None)
    return Roster(str(path), rows, rows[top], entries, github_users=users)


def _is_classroom_header(row: Sequence[str]) -> bool:
    return all(column_of(row, heading) is not None for heading in _CLASSROOM)


def _moodle(path: Path, rows: Rows) -> Roster | None:
    if not (sheet := find_worksheet(rows)):
        return None
    header = rows[sheet.header]
    aliases = _alias_columns(header)
    entries = [
        Listed(
            Learner(cell(rows[row], sheet.name) or cell(rows[row], sheet.identifier), id, "moodle"),
            row,
            tuple(cell(rows[row], column) for column in aliases),
        )
        for row, id in sheet.participants.items()
    ]
    return Roster(str(path), rows, header, entries, sheet)


def _canvas(path: Path, rows: Rows) -> Roster | None:
    if not (book := find_gradebook(rows)):
        return None
    header = rows[book.header]
    name = column_of(header, *_ROLE)
    names = range(book.id) if name is None else [name]
    aliases = _alias_columns(header)
    entries = [
        Listed(
            Learner(", ".join(cell(rows[row], column) for column in names) or id, id, "canvas"),
            row,
            tuple(cell(rows[row], column) for column in aliases),
        )
        for row in range(book.header + 1, len(rows))
        if (id := _id(rows[row], book.id))
    ]
    return Roster(str(path), rows, header, entries, gradebook=book)


def _plain(path: Path, rows: Rows) -> Roster:
    """A table with a name or an id column, or bare names."""
    header = max(rows[:MAX_TITLE_ROWS], key=_likeness_to_header, default=[])
    if not any(_likeness_to_header(header)):
        header = []
    headings = _headings(header)
    id = column_of(headings, *_ID, *_LOGIN)
    names = [column_of(headings, *_FAMILY_NAME), column_of(headings, *_GIVEN_NAME)]
    if None in names:
        names = [column_of(headings, *_NAME, *_ROLE)]
    aliases = _alias_columns(header)
    entries = []
    for index in range(rows.index(header) + 1 if header else 0, len(rows)):
        row = rows[index]
        cells = tuple(filter(None, map(str.strip, row)))
        if not header:
            entry = Listed(Learner(", ".join(cells)), index, cells)
        else:
            name = ", ".join(filter(None, (cell(row, column) for column in names)))
            learner = Learner(name or _id(row, id), _id(row, id))
            entry = Listed(learner, index, tuple(cell(row, column) for column in aliases))
        is_heading = bool(header) and all(cell(row, c) == cell(header, c) for c in (id, *names))
        if entry.learner.name and not is_heading and not _NO_LEARNER.fullmatch(cells[0]):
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
