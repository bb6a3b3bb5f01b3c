"""What became of each submission."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property
from typing import TYPE_CHECKING

from ..exercise.homework import Homework
from ..model.assignment import Assignment
from ..model.repair import Repair
from ..model.report import MAX_SCORE, Report, Status
from ..submissions.model import Learner, NoGrade, NoGradeKind, Submission
from ..text import Lang, Text

if TYPE_CHECKING:
    from fractions import Fraction

    from ..model.snippet import Snippet
    from ..model.solution import Solution
    from ..roster.class_list import Roster

Standing = Status | NoGradeKind


@dataclass(frozen=True)
class Mark:
    """The verdict on one learner's code for one exercise."""

    standing: Standing
    score: int | None
    packed: bytes | NoGrade
    """The report, kept small so that a large class fits in memory."""
    seconds: float = 0
    repair: Repair | None = None
    missed: tuple[Solution, Snippet] | None = None
    """For the teacher: the code as it ran, and an input that it gets wrong though it passed."""
    fault: Text | None = None
    """For the teacher: what went wrong in the grader, or in the exercise's own code."""

    @staticmethod
    def of(outcome: Report | NoGrade) -> Mark:
        if isinstance(outcome, NoGrade):
            return Mark(outcome.kind, None, outcome)
        return Mark(outcome.status, outcome.score, zlib.compress(pickle.dumps(outcome), level=1))

    @property
    def no_grade(self) -> NoGrade | None:
        return self.packed if isinstance(self.packed, NoGrade) else None

    def outcome(self) -> Report | NoGrade:
        if isinstance(self.packed, NoGrade):
            return self.packed
        report: Report = pickle.loads(zlib.decompress(self.packed))
        return report


@dataclass(frozen=True)
class Result:
    submission: Submission
    assignment: Assignment
    marks: Mapping[str, Mark]
    """By exercise id."""

    @cached_property
    def no_grade(self) -> NoGrade | None:
        """A skipped exercise earns nothing. Any other that has no score leaves the total open."""
        gaps = {id: mark.no_grade for id, mark in self.marks.items() if mark.no_grade}
        doubts = {id: gap for id, gap in gaps.items() if gap.kind != "missing"}
        if not doubts and len(gaps) < len(self.marks):
            return None
        reasons = list(dict.fromkeys((doubts or gaps).values()))
        message = Text.join(reason.message for reason in reasons)
        return NoGrade(reasons[0].kind, message, Text.join(reason.told for reason in reasons))

    @property
    def standing(self) -> Standing:
        if self.no_grade:
            return self.no_grade.kind
        standings = {mark.standing for mark in self.marks.values()}
        return standings.pop() if len(standings) == 1 else "failed"

    def earned(self, *exercises: str) -> Decimal:
        """Unrounded points, from these exercises or from all."""
        return sum(
            (
                Decimal(str(self.assignment.points[id])) * (self.marks[id].score or 0) / MAX_SCORE
                for id in exercises or self.marks
            ),
            Decimal(),
        )

    @property
    def score(self) -> float | None:
        return None if self.no_grade else as_number(self.earned())

    def points(self, exercise: str) -> float | None:
        return None if self.marks[exercise].no_grade else as_number(self.earned(exercise))

    def out_of(self, maximum: Decimal) -> Decimal:
        """The score on a gradebook's scale."""
        return rounded(self.earned() * maximum / Decimal(str(self.assignment.max_points)))


@dataclass(frozen=True)
class SuggestedCase:
    exercise: str
    code: str
    catches: Sequence[int]
    """The places of those results that passed, and would fail it."""


@dataclass(frozen=True)
class GradingRun:
    """All that a format writes."""

    homework: Homework
    results: Sequence[Result]
    lang: Lang = "en"
    roster: Roster | None = None
    column: str | None = None
    """The gradebook column that the teacher named."""
    suggested: Sequence[SuggestedCase] = ()
    earlier_shares: Mapping[Learner, Fraction] = field(default_factory=dict)
    """The part of full marks that the report of `--compare` gave to each."""
    replace_marks: bool = False
    kept_marks: Mapping[Learner, str] = field(default_factory=dict)
    """Those of the gradebook that stand in place of ours."""


def as_number(points: Decimal) -> float:
    """To two decimals, and with none if it is whole."""
    points = rounded(points)
    return int(points) if points == int(points) else float(points)


def rounded(points: Decimal) -> Decimal:
    return points.quantize(Decimal("0.01"), ROUND_HALF_UP)
