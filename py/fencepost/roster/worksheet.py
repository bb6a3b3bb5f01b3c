"""Finds the columns of Moodle's grading worksheet, whose headings are in the teacher's language."""

from __future__ import annotations

import re
from collections import Counter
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
_GRADE = ("Grade", "성적", "점수")
_MAXIMUM = ("Maximum grade", "최대 성적", "최고 성적", "최대 점수", "최고 점수", "만점")


@dataclass(frozen=True)
class Worksheet:
    header: int
    participants: dict[int, str]
    """Participant ids by row."""
    identifier: int
    name: int | None
    grade: int
    maximum: int
    points: str
    """The assignment's maximum, for a row whose own was cleared or spoilt."""
    feedback: int | None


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
    name = column_of(header, "Full name", "이름", "성명", "전체 이름")
    if name is None and grade > identifier + 2:  # with blind marking, the status comes next
        name = identifier + 1
    comments = [index for index, heading in enumerate(header) if _FEEDBACK.search(heading)]
    feedback = comments[-1] if len(comments) == 1 else column_of(header, "Feedback comments")
    return Worksheet(top, participants, identifier, name, grade, maximum, maxima[0], feedback)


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
