"""The instructor's own grading worksheet, with grades and feedback filled in."""

from __future__ import annotations

import html
from collections.abc import Iterator, Sequence

from ...feedback.sections import explanation
from ...model.report import Report
from ...problems import InputError
from ...text import Lang, Text
from ..model import Result, Run, Submission
from ..plain import plain
from ..roster import ABSENT, Roster
from ..sheet import cell, inert, number, scaled, write_rows
from ..words import headline

_START, _END = "<p>Fencepost: ", "</pre>"
"""These tell our comments, which a later run replaces, from the instructor's, which it keeps."""


def check(submissions: Sequence[Submission], roster: Roster | None) -> list[Text]:
    if roster is None:
        raise InputError.of(
            "--format moodle fills in your grading worksheet. In the assignment, choose “Download grading worksheet”, and give that file with --worksheet FILE.",
            "--format moodle은 채점 워크시트에 성적을 채웁니다. 과제 화면에서 채점 워크시트를 내려받아 --worksheet FILE로 지정하세요.",
        )
    if roster.worksheet is None:
        raise InputError.of(
            "This is not a Moodle grading worksheet with points: it needs the identifier, grade and maximum grade columns, and learners' rows. Download it again, from an assignment graded in points and not on a scale.",
            "점수로 채점하는 Moodle 채점 워크시트가 아닙니다. 식별자, 성적, 최대 성적 열과 학습자 행이 있어야 합니다. 척도가 아닌 점수로 채점하는 과제에서 다시 내려받으세요.",
            place=roster.path,
        )
    listed = {entry.learner for entry in roster.entries}
    handed_in = (each for each in submissions if each.source != ABSENT)
    if not any(each.learner in listed for each in handed_in):
        raise InputError.of(
            "None of the submissions belongs to a row of this worksheet. Download both from the same assignment. Group submissions cannot be matched: use --format csv.",
            "이 워크시트의 행에 맞는 제출물이 하나도 없습니다. 제출물과 워크시트를 같은 과제에서 내려받으세요. 모둠 제출물은 연결할 수 없으니 --format csv를 사용하세요.",
            place=roster.path,
        )
    return []


def render(run: Run) -> Iterator[str]:
    assert run.roster and run.roster.worksheet, "check() comes first"
    sheet = run.roster.worksheet
    rows = [list(row) for row in run.roster.rows]
    results = {result.submission.learner: result for result in run.results}
    for entry in run.roster.entries:
        row, result = rows[entry.row], results.get(entry.learner)
        # Learners choose their names, and Moodle does not read them back.
        if sheet.name is not None:
            row[sheet.name] = inert(row[sheet.name])
        if result is None or result.score is None:
            continue
        row += [""] * (len(run.roster.header) - len(row))
        maximum = cell(row, sheet.maximum)
        row[sheet.grade] = scaled(result.score, maximum if number(maximum) else sheet.points)
        if sheet.feedback is not None:
            comment = cell(row, sheet.feedback)
            if not comment or (comment.startswith(_START) and comment.endswith(_END)):
                row[sheet.feedback] = _comment(result, run.lang)
    return write_rows(rows)


def _comment(result: Result, lang: Lang) -> str:
    """Moodle shows a comment as HTML."""
    outcome = result.outcome()
    detail = plain(explanation(outcome, lang)) if isinstance(outcome, Report) else ""
    lead = html.escape(plain([], headline(outcome, lang)), quote=False)
    return f"{_START}{lead}</p><pre>{html.escape(detail, quote=False)}{_END}"
