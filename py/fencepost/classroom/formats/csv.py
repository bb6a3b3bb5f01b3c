"""A row for each learner and a column for each concept, for a spreadsheet."""

from __future__ import annotations

from collections.abc import Iterator

from ...feedback.sections import points
from ...model.report import MAX_SCORE, Report
from ..model import Result, Run
from ..sheet import inert, write_rows
from ..words import headline, mistake_title


def render(run: Run) -> Iterator[str]:
    concepts = [inert(concept.id) for concept in run.exercise.concepts]
    header = ["submission", "learner", "id", "status", "score", "max_score", "late", "mistake"]
    header += [*concepts, "feedback", "note"]
    return write_rows([header, *(_row(result, run) for result in run.results)])


def _row(result: Result, run: Run) -> list[object]:
    submission, outcome = result.submission, result.outcome()
    report = outcome if isinstance(outcome, Report) else None
    earned = {concept.id: points(concept.points) for concept in report.concepts} if report else {}
    return [
        inert(submission.name),
        inert(submission.learner.name),
        inert(submission.learner.id),
        result.standing,
        result.score,
        MAX_SCORE,
        "late" if submission.late else "",
        inert(report.mistake or "") if report else "",
        *(earned.get(concept.id) for concept in run.exercise.concepts),
        inert(f"{headline(outcome, run.lang)} {mistake_title(outcome, run.lang)}".rstrip()),
        inert(submission.note[run.lang]) if submission.note else "",
    ]
