"""A repair as hints for the page: the line, then the kind of change, then the change itself."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..blocks import LessonLink, Span
from ..edits.edit import changed_tokens
from ..edits.listing import indent_of
from ..judge.oracle import Oracle
from ..locate import locate
from ..model.protocol import Runner
from ..model.repair import Change
from ..model.solution import Source
from ..text import Text


@dataclass(frozen=True)
class ShownChange:
    """A `Change` without the indentation that its lines share, and with what differs marked."""

    line: int
    before: list[list[Span]]
    after: list[list[Span]]


@dataclass(frozen=True)
class LineHints:
    file: str
    lines: Sequence[int]
    where: Text
    kind: Text
    changes: Sequence[ShownChange]
    """Empty where the course keeps them back."""
    lesson: LessonLink | None


async def find_line(oracle: Oracle, source: Source, runner: Runner) -> LineHints | None:
    repair, exercise = await locate(oracle, source, runner), oracle.exercise
    if repair is None:
        return None
    links = (
        LessonLink(c.id, c.section)
        for c in exercise.concepts
        if c.id == repair.concept and c.section
    )
    changes = [_shown(change) for change in repair.changes] if exercise.shows_repair else []
    return LineHints(
        repair.file, repair.lines, repair.where, repair.kind, changes, next(links, None)
    )


def _shown(change: Change) -> ShownChange:
    """On a narrow screen, the difference would else be out of sight."""
    indents = [indent_of(line) for line in (*change.before, *change.after) if line.strip()]
    shared = min(map(len, indents), default=0)
    before, after = ([line[shared:] for line in lines] for lines in (change.before, change.after))
    if len(before) != len(after):
        return ShownChange(
            change.line, *([[Span(line)] for line in side] for side in (before, after))
        )
    return ShownChange(change.line, [*map(_marked, before, after)], [*map(_marked, after, before)])


def _marked(line: str, other: str) -> list[Span]:
    spans, done = [], 0
    for start, end, _ in changed_tokens(line, other):
        spans += [Span(line[done:start]), Span(line[start:end], differs=True)]
        done = end
    return [span for span in (*spans, Span(line[done:])) if span.text]
