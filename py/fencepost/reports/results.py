"""What became of each submission."""

from __future__ import annotations

import pickle
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ..exercise.homework import Homework
from ..model.assignment import Assignment
from ..model.repair import Repair
from ..model.report import MAX_SCORE, Report, Status
from ..submissions.model import Learner, NoGrade, NoGradeKind, Submission, Work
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

    @property
    def report(self) -> Report | None:
        return None if isinstance(self.packed, NoGrade) else _unpacked(self.packed)


@lru_cache(32)  # a format looks at one learner's reports several times, and then moves on
def _unpacked(packed: bytes) -> Report:
    report: Report = pickle.loads(zlib.decompress(packed))
    return report


class Part(NamedTuple):
    """One exercise of a learner's result."""

    id: str
    worth: float
    work: Work
    mark: Mark

    @property
    def earned(self) -> Decimal:
        """Unrounded points."""
        return Decimal(str(self.worth)) * (self.mark.score or 0) / MAX_SCORE

    @property
    def points(self) -> float | None:
        return None if self.mark.no_grade else as_number(self.earned)

    @property
    def shown_standing(self) -> str:
        return _shown(self.mark.standing, [self])


@dataclass(frozen=True)
class Result:
    submission: Submission
    assignment: Assignment
    marks: Mapping[str, Mark]
    """By exercise id."""

    @cached_property
    def parts(self) -> list[Part]:
        worths, work = self.assignment.points.items(), self.submission.work
        return [Part(id, worth, work[id], self.marks[id]) for id, worth in worths]

    @cached_property
    def no_grade(self) -> NoGrade | None:
        """A skipped exercise earns nothing. Any other that has no score leaves the total open."""
        gaps = [mark.no_grade for mark in self.marks.values() if mark.no_grade]
        doubts = [gap for gap in gaps if gap.kind != "missing"]
        if not doubts and len(gaps) < len(self.marks):
            return None
        reasons = list(dict.fromkeys(doubts or gaps))
        message = Text.join(reason.message for reason in reasons)
        return NoGrade(reasons[0].kind, message, Text.join(reason.told for reason in reasons))

    @property
    def standing(self) -> Standing:
        if self.no_grade:
            return self.no_grade.kind
        standings = {mark.standing for mark in self.marks.values()}
        return standings.pop() if len(standings) == 1 else "failed"

    @property
    def shown_standing(self) -> str:
        return _shown(self.standing, self.parts)

    @property
    def earned(self) -> Decimal:
        return sum((part.earned for part in self.parts), Decimal())

    @property
    def score(self) -> float | None:
        return None if self.no_grade else as_number(self.earned)


def _shown(standing: Standing, parts: Sequence[Part]) -> str:
    """For people, who are also told of an unchanged starter and of work that is partly right."""
    handed_in = [p for p in parts if p.work.is_starter or p.mark.standing != "missing"]
    if standing != "passed" and handed_in and all(part.work.is_starter for part in handed_in):
        return "starter"
    return "partial" if standing == "failed" and any(part.earned for part in parts) else standing


class SuggestedCase(NamedTuple):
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

    def title_of(self, part: Part) -> str:
        return next(each.title[self.lang] for each in self.homework.exercises if each.id == part.id)


def as_number(points: Decimal) -> float:
    """To two decimals, and with none if it is whole."""
    points = rounded(points)
    return int(points) if points == int(points) else float(points)


def rounded(points: Decimal) -> Decimal:
    return points.quantize(Decimal("0.01"), ROUND_HALF_UP)
