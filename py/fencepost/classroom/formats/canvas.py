"""A CSV for Canvas's gradebook import, which reads its first columns by position."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from ...model.exercise import Exercise
from ...model.report import MAX_SCORE
from ...text import LANGS, Text, name_key
from ..model import Run, Submission
from ..roster import Roster
from ..sheet import cell, inert, number, scaled, write_rows

_POINTS_POSSIBLE = "Points Possible"


def check(submissions: Sequence[Submission], roster: Roster | None) -> Iterator[Text]:
    if count := sum(submission.learner.lms != "canvas" for submission in submissions):
        yield Text(
            f"Submissions with no Canvas user id: {count}. Canvas will ask whose they are. To match them now, give its gradebook export with --roster.",
            f"Canvas 사용자 ID가 없는 제출물이 {count}건 있습니다. Canvas에서 가져올 때 누구의 것인지 묻습니다. 미리 연결하려면 내보낸 성적표를 --roster로 지정하세요.",
        )


def render(run: Run) -> Iterator[str]:
    export = run.roster if run.roster and run.roster.gradebook else None
    column, maximum = _assignment(export, run.exercise) if export else (None, "")
    header = export.header if export else []
    listed = {entry.learner: export.rows[entry.row] for entry in export.entries} if export else {}
    section = export.gradebook.section if export and export.gradebook else None
    rows = [
        ["Student", "ID", "Section", inert(cell(header, column) or run.exercise.id)],
        [_POINTS_POSSIBLE, "", "", maximum or str(MAX_SCORE)],
    ]
    for result in run.results:
        learner = result.submission.learner
        row = listed.get(learner, [])
        if result.score is None:
            grade = cell(row, column)  # on import, a blank would erase a grade given by hand
            grade = grade if number(grade) is not None else inert(grade)
        else:
            grade = scaled(result.score, maximum) if maximum else str(result.score)
        id = learner.id if learner.lms == "canvas" else ""
        rows.append([inert(learner.name), inert(id), inert(cell(row, section)), grade])
    return write_rows(rows)


def _assignment(export: Roster, exercise: Exercise) -> tuple[int | None, str]:
    """The export's column for this exercise and its points, if just one is named after it."""
    names = {name_key(exercise.id), *(name_key(exercise.title[lang]) for lang in LANGS)}
    assert export.gradebook
    columns = [
        column
        for column in export.gradebook.assignments
        if any(name in name_key(export.header[column]) for name in names)
    ]
    if len(columns) != 1:
        return None, ""
    maximum = cell(export.gradebook.points, columns[0])
    return columns[0], maximum if number(maximum) else ""
