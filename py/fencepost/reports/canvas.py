"""A CSV for Canvas's gradebook import, which reads its first columns by position."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from unicodedata import normalize

from ..problems import InputError
from ..roster.cells import cell, grouped_number
from ..roster.class_list import Roster
from ..text import Text
from .formats import Plan
from .postings import Posting, gradebook_plan
from .results import GradingRun, as_number
from .spreadsheet import inert, write_rows


@dataclass(frozen=True)
class _Column:
    heading: str
    index: int | None = None
    """In the gradebook export, unless the column is new."""
    points: Decimal | None = None


def plan(run: GradingRun) -> Plan:
    column, warnings = _column(run), []
    if column.index is None:
        warnings.append(
            Text(
                f"“{column.heading}” is a new column: on import, choose “A new assignment”. To fill an existing one on its own scale, give the gradebook export with --roster, and the column's title with --column.",
                f"‘{column.heading}’ 열은 새 열입니다. 가져올 때 새 과제로 지정하세요. 기존 열에 그 열의 배점대로 넣으려면 내보낸 성적표를 --roster로, 열 제목을 --column으로 지정하세요.",
            )
        )
    count = sum(result.submission.learner.lms != "canvas" for result in run.results)
    if count and not _export(run):
        warnings.append(
            Text(
                f"Submissions with no Canvas user id: {count}. Canvas will match them by name, or ask whose they are. To match them now, give its gradebook export with --roster.",
                f"Canvas 사용자 ID가 없는 제출물이 {count}건 있습니다. Canvas가 이름으로 연결하거나 누구의 것인지 묻습니다. 미리 연결하려면 내보낸 성적표를 --roster로 지정하세요.",
            )
        )
    return gradebook_plan(column.heading, warnings, [each for each, _ in _postings(run, column)])


def render(run: GradingRun) -> Iterator[str]:
    """Only rows with a new score: Canvas posts even a blank or an old one to the whole group."""
    column = _column(run)
    rows: list[list[object]] = [
        ["Student", "ID", "Section", inert(column.heading)],
        ["Points Possible", "", "", column.points or run.homework.assignment.max_points],
    ]
    for posting, section in _postings(run, column):
        if posting.is_written:
            learner = posting.learner
            texts = (learner.name, learner.id if learner.lms == "canvas" else "", section)
            rows.append(
                [*map(inert, texts), posting.score if column.points else as_number(posting.score)]
            )
    return write_rows(rows)


def _postings(run: GradingRun, column: _Column) -> Iterator[tuple[Posting, str]]:
    """Each with the learner's section."""
    export = _export(run)
    listed = {entry.learner: entry.cells for entry in export.entries} if export else {}
    section = export.gradebook.section if export and export.gradebook else None
    maximum = column.points or Decimal(str(run.homework.assignment.max_points))
    for result in run.results:
        learner = result.submission.learner
        # A row that the export lacks could go to a namesake, or replace a mark that we cannot see.
        if result.score is not None and (learner in listed or not export):
            row = listed.get(learner, [])
            held = cell(row, column.index)
            yield Posting.of(result, maximum, held, grouped_number(held), run), cell(row, section)


def _export(run: GradingRun) -> Roster | None:
    return run.roster if run.roster and run.roster.gradebook else None


def _column(run: GradingRun) -> _Column:
    assignment, export = run.homework.assignment, _export(run)
    if not (export and export.gradebook):
        if run.column is not None:
            raise InputError.of(
                "To fill a column, its points must be known. Give Canvas's gradebook export with --roster.",
                "열을 채우려면 그 열의 배점을 알아야 합니다. Canvas에서 내보낸 성적표를 --roster로 지정하세요.",
            )
        # Canvas would put these scores, unscaled, into any column of the same title.
        return _Column(f"{assignment.id} (out of {assignment.max_points})")
    names = [assignment.id, assignment.title.en, assignment.title.ko]
    wanted = {_exact(name) for name in (names if run.column is None else [run.column])}
    headings = {index: cell(export.header, index) for index in export.gradebook.assignments}
    found = [
        index
        for index, heading in headings.items()
        if wanted & {_exact(heading), _exact(re.sub(r"\(\d+\)$", "", heading))}
    ]
    if not found and run.column is None:
        return _Column(assignment.id)
    if len(found) != 1:
        choices = ", ".join(f"“{headings[index]}”" for index in found or headings) or "-"
        raise InputError.of(
            f"{'Several columns have' if found else 'No column has'} the title “{run.column or assignment.id}”. Give one of these to --column: {choices}.",
            f"제목이 ‘{run.column or assignment.id}’인 열이 {'여럿입니다' if found else '없습니다'}. 다음 중 하나를 --column으로 지정하세요: {choices}.",
            place=export.path,
        )
    [index] = found
    points = grouped_number(cell(export.gradebook.points, index))
    if not points or points < 0:
        raise InputError.of(
            f"“{headings[index]}” has no Points Possible above zero, so scores cannot be put on its scale. Give it points in Canvas, and export the gradebook again.",
            f"‘{headings[index]}’ 열에 0보다 큰 배점(Points Possible)이 없어 점수를 환산할 수 없습니다. Canvas에서 배점을 정한 뒤 성적표를 다시 내보내세요.",
            place=export.path,
        )
    return _Column(headings[index], index, points)


def _exact(title: str) -> str:
    return " ".join(normalize("NFC", title).split())
