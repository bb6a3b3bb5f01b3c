"""Who handed in what, and what became of it."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from ..model.exercise import Exercise
from ..model.report import Report, Status
from ..text import Lang, Text

if TYPE_CHECKING:
    from .roster import Roster

Lms = Literal["canvas", "moodle"]
NoGradeKind = Literal["missing", "unreadable", "doubled", "not_graded"]


@dataclass(frozen=True)
class Learner:
    name: str
    id: str = ""
    lms: Lms | None = None
    """Whose id it is."""


@dataclass(frozen=True)
class NoGrade:
    """Why a row has no score. It is never a zero."""

    kind: NoGradeKind
    message: Text


@dataclass(frozen=True)
class Submission:
    name: str
    """The file's path, through any zip; the folder's or the learner's name if there is no file."""
    learner: Learner
    source: str | NoGrade
    late: bool = False
    note: Text | None = None
    """Which of the learner's other files were passed over."""


@dataclass(frozen=True)
class Result:
    submission: Submission
    status: Status
    score: int | None
    no_grade: NoGrade | None = None
    packed: bytes = b""
    """The report, kept small so that a large class fits in memory."""

    @staticmethod
    def graded(submission: Submission, report: Report) -> Result:
        packed = zlib.compress(pickle.dumps(report), level=1)
        return Result(submission, report.status, report.score, packed=packed)

    @staticmethod
    def ungraded(submission: Submission, why: Text | None = None) -> Result:
        """For a submission with no source, or one that the grader did not finish because `why`."""
        if isinstance(submission.source, NoGrade):
            return Result(submission, "error", None, submission.source)
        why = why or Text(
            "The run ended before this was graded. Grade it again.",
            "채점하기 전에 실행이 끝났습니다. 다시 채점하세요.",
        )
        return Result(submission, "error", None, NoGrade("not_graded", why))

    @property
    def standing(self) -> Status | NoGradeKind:
        return self.no_grade.kind if self.no_grade else self.status

    def outcome(self) -> Report | NoGrade:
        if self.no_grade:
            return self.no_grade
        report: Report = pickle.loads(zlib.decompress(self.packed))
        return report


@dataclass(frozen=True)
class Run:
    """All that a format writes."""

    exercise: Exercise
    results: Sequence[Result]
    lang: Lang = "en"
    roster: Roster | None = None
