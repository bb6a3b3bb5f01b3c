"""A row for each learner, and a column for each concept or for each exercise of an assignment."""

from __future__ import annotations

from collections.abc import Iterator

from ..feedback.written import points
from ..text import Text
from .labels import gist, headline, mistake_title, teachers_note
from .results import GradingRun, Result
from .spreadsheet import inert, write_rows


def render(run: GradingRun) -> Iterator[str]:
    homework = run.homework
    parts = homework.exercises if homework.is_assignment else homework.exercises[0].concepts
    columns = [part.id for part in parts]
    header = ["submission", "learner", "id", "status", "score", "max_score", "late", "mistake"]
    header += [*map(inert, columns), "feedback", "note"]
    return write_rows([header, *(_row(result, columns, run) for result in run.results)])


def _row(result: Result, columns: list[str], run: GradingRun) -> list[object]:
    submission = result.submission
    reports = [report for part in result.parts if (report := part.mark.report)]
    earned: dict[str, object]
    if run.homework.is_assignment:
        earned, summary = {part.id: part.points for part in result.parts}, gist(result)
    else:
        earned = {each.id: points(each.points) for report in reports for each in report.concepts}
        summary = Text.join([headline(result.parts[0]), mistake_title(result.parts[0])])
    note = teachers_note(result)
    return [
        inert(submission.name),
        inert(submission.learner.name),
        inert(submission.learner.id),
        result.standing,
        result.score,
        result.assignment.max_points,
        "late" if submission.late else "",
        inert(" ".join(report.mistake for report in reports if report.mistake)),
        *map(earned.get, columns),
        inert(summary[run.lang].rstrip()),
        inert(note[run.lang]) if note else "",
    ]
