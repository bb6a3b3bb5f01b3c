"""Reads the class list: who should have handed something in."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..intake.limits import MAX_SIZE, MAX_TITLE_ROWS
from ..intake.table_file import file_rows
from ..problems import InputError
from ..submissions.model import Learner, Lms
from .cells import Rows, cell, column_of
from .gradebook import Gradebook, find_gradebook
from .matching import Listed
from .worksheet import Worksheet, find_worksheet

_ROLE = ("student", "learner", "학생", "수강생")
"""These head a column of names, but also fill a column of roles."""
_NAME = ("name", "full name", "student name", "이름", "성명", "학생명", "학생 이름", "학생 성명")
_ID = ("id", "student id", "student number", "sid", "id number", "학번", "학생 번호", "아이디")
_LOGIN = (
    "username",
    "login",
    "email",
    "email address",
    "사용자 이름",
    "사용자명",
    "이메일",
    "이메일 주소",
)
_CLASSROOM = ("identifier", "github_username", "name")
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
    header: Sequence[str]
    entries: Sequence[Listed]
    worksheet: Worksheet | None = None
    gradebook: Gradebook | None = None


def load_roster(path: Path) -> Roster:
    with path.open("rb") as file:
        rows = file_rows(file.read(MAX_SIZE + 1), place=str(path), suits=_has_header)
    roster = (
        _classroom(str(path), rows)
        or _canvas(str(path), rows)
        or _moodle(str(path), rows)
        or _plain(str(path), rows)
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


def _classroom(path: str, rows: Rows) -> Roster | None:
    """Its `identifier` is whatever the teacher listed, and its `name` is often blank."""
    for top, header in enumerate(rows[:MAX_TITLE_ROWS]):
        identifier, username, name = (column_of(header, each) for each in _CLASSROOM)
        if identifier is not None and username is not None:
            entries = [
                Listed(Learner(cell(row, name) or id, id), number, row, (), cell(row, username))
                for number, row in enumerate(rows[top + 1 :], top + 1)
                if (id := _id(row, identifier) or cell(row, username))
                and not _NO_LEARNER.fullmatch(id)
            ]
            return Roster(path, header, entries)
    return None


def _canvas(path: str, rows: Rows) -> Roster | None:
    if not (book := find_gradebook(rows)):
        return None
    name = column_of(rows[book.header], *_ROLE)
    entries = _entries(
        rows, book.header, range(book.id) if name is None else [name], book.id, "canvas"
    )
    return Roster(path, rows[book.header], [e for e in entries if e.learner.id], gradebook=book)


def _moodle(path: str, rows: Rows) -> Roster | None:
    if not (sheet := find_worksheet(rows)):
        return None
    entries = [
        replace(entry, learner=replace(entry.learner, id=sheet.participants[entry.row]))
        for entry in _entries(rows, sheet.header, [sheet.name], sheet.identifier, "moodle")
        if entry.row in sheet.participants
    ]
    return Roster(path, rows[sheet.header], entries, sheet)


def _plain(path: str, rows: Rows) -> Roster:
    """A table with a name or an id column, or bare names."""
    header = max(rows[:MAX_TITLE_ROWS], key=_likeness_to_header, default=[])
    if any(_likeness_to_header(header)):
        headings = _headings(header)
        id = column_of(headings, *_ID, *_LOGIN)
        names = [column_of(headings, *_FAMILY_NAME), column_of(headings, *_GIVEN_NAME)]
        if None in names:
            names = [column_of(headings, *_NAME, *_ROLE)]
        entries = [
            entry
            for entry in _entries(rows, rows.index(header), names, id)
            if any(cell(entry.cells, column) != cell(header, column) for column in (id, *names))
        ]
    else:
        header = []
        entries = [
            Listed(Learner(", ".join(_filled(row))), number, row, _filled(row))
            for number, row in enumerate(rows)
        ]
    named = (entry for entry in entries if entry.learner.name)
    return Roster(
        path, header, [e for e in named if not _NO_LEARNER.fullmatch(_filled(e.cells)[0])]
    )


def _entries(
    rows: Rows, header: int, names: Sequence[int | None], id: int | None, lms: Lms | None = None
) -> Iterator[Listed]:
    """One for each row below the header. `names` and `id` are columns."""
    aliases = _alias_columns(rows[header])
    for number, row in enumerate(rows[header + 1 :], header + 1):
        name = ", ".join(_filled(cell(row, column) for column in names))
        learner = Learner(name or _id(row, id), _id(row, id), lms)
        yield Listed(learner, number, row, tuple(cell(row, column) for column in aliases))


def _filled(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cells)))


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
