"""A repair as hints for the page: the line, then the kind of change, then the change itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..blocks import LessonLink
from ..judge.oracle import Oracle
from ..locate import locate
from ..model.protocol import Runner
from ..model.repair import Change
from ..text import Text


@dataclass(frozen=True)
class LineHints:
    lines: Sequence[int]
    where: Text
    kind: Text
    changes: Sequence[Change]
    """Empty where the course keeps them back."""
    lesson: LessonLink | None


async def find_line(oracle: Oracle, source: str, runner: Runner) -> LineHints | None:
    repair, exercise = await locate(oracle, source, runner), oracle.exercise
    if repair is None:
        return None
    links = (
        LessonLink(c.id, c.section)
        for c in exercise.concepts
        if c.id == repair.concept and c.section
    )
    changes = repair.changes if exercise.shows_repair else ()
    return LineHints(repair.lines, repair.where, repair.kind, changes, next(links, None))
