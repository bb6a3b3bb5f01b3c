"""Finds the columns of Moodle's grading worksheet, whose headings are in the teacher's language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ..intake.limits import MAX_TITLE_ROWS
from ..text import name_key
from .cells import Rows, cell, column_of, number

_PARTICIPANT = re.compile(r"(\D*)(\d+)")
_FEEDBACK = re.compile(
    r"feedback|[ck]omm?ent|bemerk|피드백|フィードバック|反馈|回饋|评语|評語|отзыв|ком+ент|σχόλι|"
    r"geri ?bildirim|nhận xét|megjegyz|הערות|تعليق|ملاحظات|ความเห็น",
    re.I,
)
_STATUS = re.compile(
    r"stat(us|ut|o)|esta(do|t)|상태|[状狀][態态]|ステータス|статус|durum|trạng thái", re.I
)
_DRAFT = re.compile(r"[)）]$|^(draft|초안|임시)", re.I)
_MOST_STATES = 4
"""Submitted, draft, reopened, and none."""
_GRADE = ("Grade", "성적", "점수")
_MAXIMUM = ("Maximum grade", "최대 성적", "최고 성적", "최대 점수", "최고 점수", "만점")


@dataclass(frozen=True)
class Worksheet:
    header: int
    participants: dict[int, str]
    """Participant ids by row."""
    identifier: int
    name: int | None
    status: int | None
    grade: int
    maximum: int
    points: str
    """The assignment's maximum, for a row whose own was cleared or spoilt."""
    feedback: int | None

    def is_draft(self, row: Sequence[str]) -> bool:
        """In each language a draft's status ends in brackets, as "Draft (not submitted)" does."""
        return bool(_DRAFT.search(cell(row, self.status).partition(" - ")[0]))

    def is_late(self, row: Sequence[str]) -> bool:
        """A length of time follows the status, as in "Submitted for grading - 2 days late"."""
        remark = "".join(cell(row, self.status).split(" - ")[1:2])
        is_date = re.search(r"\d{4}", remark)  # of an extension
        return bool(re.search(r"\d", remark)) and not is_date


def find_worksheet(rows: Rows) -> Worksheet | None:
    for top, header in enumerate(rows[:MAX_TITLE_ROWS]):
        if sum(bool(heading.strip()) for heading in header) >= 3 and (sheet := _below(rows, top)):
            return sheet
    return None


def _below(rows: Rows, top: int) -> Worksheet | None:
    header = rows[top]
    identifier = column_of(header, "Identifier", "식별자") or 0
    if _PARTICIPANT.fullmatch(cell(header, identifier)):
        return None  # a learner's row, not the header
    matches = {
        index: match
        for index in range(top + 1, len(rows))
        if (match := _PARTICIPANT.fullmatch(cell(rows[index], identifier)))
    }
    if not matches:
        return None
    [(word, _)] = Counter(name_key(match[1]) for match in matches.values()).most_common(1)
    participants = {
        index: match[2] for index, match in matches.items() if name_key(match[1]) == word
    }
    body = [rows[index] for index in participants]
    grade, maximum = column_of(header, *_GRADE), column_of(header, *_MAXIMUM)
    if grade is None or maximum is None:
        maximum = _maximum_column(body, len(header)) if word else None
        if maximum is None or number(cell(header, maximum)) or not cell(header, maximum):
            return None
        grade = maximum - 1
    if not (maxima := list(filter(number, _filled(body, maximum)))):
        return None
    name, status = _name_and_status(header, body, identifier, grade)
    comments = [index for index, heading in enumerate(header) if _FEEDBACK.search(heading)]
    feedback = comments[-1] if len(comments) == 1 else column_of(header, "Feedback comments")
    return Worksheet(
        top, participants, identifier, name, status, grade, maximum, maxima[0], feedback
    )


def _name_and_status(
    headings: Sequence[str], body: Rows, identifier: int, grade: int
) -> tuple[int | None, int | None]:
    """The name follows the identifier. With blind marking there is none, and the status does."""
    name = column_of(headings, "Full name", "이름", "성명", "전체 이름")
    status = next((column for column, text in enumerate(headings) if _STATUS.search(text)), None)
    after = [column for column in range(identifier + 1, grade) if column != name]
    if status is None:  # under a heading in another language: words that many rows share
        status = next((column for column in after if _repeats(_filled(body, column), body)), None)
    if name is None and len(after) > 1 and after[0] != status:
        name = after[0]
    return name, status


def _repeats(cells: Sequence[str], body: Rows) -> bool:
    states = {text.partition(" - ")[0] for text in cells}
    return len(cells) == len(body) and len(states) <= min(_MOST_STATES, len(body) - 2)


def _filled(body: Rows, column: int) -> list[str]:
    return [text for row in body if (text := cell(row, column))]


def _maximum_column(body: Rows, width: int) -> int | None:
    """Moodle writes the grade, then the maximum, which is the same number in every row."""

    def fits(column: int) -> bool:
        filled = _filled(body, column)
        maxima = set(map(number, filled))
        graded = all(number(grade) is not None for grade in _filled(body, column - 1))
        return 2 * len(filled) >= len(body) and len(maxima) == 1 and all(maxima) and graded

    fitting = [column for column in range(2, width) if fits(column)]
    # A column of equal grades fits too, just before the maximum.
    fitting = [column for column in fitting if column + 1 not in fitting]
    if len(fitting) > 1:  # a department's number has no decimals; Moodle's maximum has
        fitting = [column for column in fitting if not _filled(body, column)[0].isdigit()]
    return fitting[0] if len(fitting) == 1 else None
