"""The instructor's own grading worksheet, with grades and feedback filled in."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator, Sequence

from ..feedback.written import explanation
from ..problems import InputError
from ..roster.cells import cell, column_of, number
from ..roster.class_list import Roster
from ..roster.worksheet import Worksheet
from ..text import Text
from .formats import Plan
from .labels import learner_label
from .learner_feedback import feedback_blocks
from .postings import Posting, gradebook_plan
from .results import GradingRun, Result
from .spreadsheet import inert, write_rows

_START, _END = "[Fencepost]", "[/Fencepost]"
"""Plain text, as a downloaded worksheet has lost its tags. A regrade replaces what lies between."""
_OURS = re.compile(
    rf"(<p>)?{re.escape(_START)}.*{re.escape(_END)}(</p>)?"
    r"|\A<p>Fencepost: .*</pre>|\AFencepost: .*",  # comments of 0.1.0, which gradebooks still hold
    re.S,
)


def plan(run: GradingRun) -> Plan:
    roster, sheet = _worksheet(run.roster)
    listed = {entry.learner for entry in roster.entries}
    handed_in = {
        result.submission.learner for result in run.results if result.standing != "missing"
    }
    if not listed & handed_in:
        raise InputError.of(
            "None of the submissions belongs to a row of this worksheet. Download both from the same assignment. Group submissions cannot be matched: use --format csv.",
            "이 워크시트의 행에 맞는 제출물이 하나도 없습니다. 제출물과 워크시트를 같은 과제에서 내려받으세요. 모둠 제출물은 연결할 수 없으니 --format csv를 사용하세요.",
            place=roster.path,
        )
    for entry in roster.entries:
        if any(map(str.strip, entry.cells[len(roster.header) :])):
            raise InputError.of(
                f"Row {entry.row + 1} has more cells than the header, so Moodle would refuse the file. Correct the row, or download the worksheet again.",
                f"{entry.row + 1}번째 행의 칸이 머리글보다 많아 Moodle이 파일을 받지 않습니다. 그 행을 고치거나 워크시트를 다시 내려받으세요.",
                place=roster.path,
            )
    warnings = []
    if _comments_column(run) is None:
        warnings.append(
            Text(
                f"{roster.path}: no comments column was recognised, so only grades are filled in. Name it with --column, or turn on “Feedback comments” in the assignment and download the worksheet again.",
                f"{roster.path}: 피드백 열을 찾지 못해 성적만 채웁니다. --column으로 그 열을 지정하거나, 과제 설정에서 피드백 의견을 켜고 워크시트를 다시 내려받으세요.",
            )
        )
    postings, column = _postings(run), cell(roster.header, sheet.grade)
    return gradebook_plan(column, warnings, postings, *_upload_advice(postings))


def _postings(run: GradingRun) -> list[Posting]:
    roster, sheet = _worksheet(run.roster)
    rows = {entry.learner: entry.cells for entry in roster.entries}
    found = []
    for result in run.results:
        if result.score is not None and (row := rows.get(result.submission.learner)):
            held, maximum = cell(row, sheet.grade), number(_maximum(row, sheet))
            assert maximum, "a worksheet has one"
            found.append(Posting.of(result, maximum, held, number(held), run))
    return found


def _upload_advice(postings: Sequence[Posting]) -> Iterator[Text]:
    written = [each for each in postings if each.is_written]
    if any(each.action != "add" for each in written):
        yield Text(
            "Some of these learners already have a grade. When you upload, allow updating records that were modified more recently, or Moodle may skip their rows.",
            "이미 성적이 있는 학습자가 있습니다. 올릴 때 더 최근에 수정된 기록도 갱신하도록 허용하세요. 그러지 않으면 Moodle이 그 행을 건너뛸 수 있습니다.",
        )
    if zeros := "; ".join(learner_label(each.learner) for each in written if not each.score):
        yield Text(
            f"Some versions of Moodle skip a grade of 0. After the upload, check these: {zeros}.",
            f"Moodle 버전에 따라 0점을 건너뛰기도 합니다. 올린 뒤에 확인하세요: {zeros}.",
        )


def render(run: GradingRun) -> Iterator[str]:
    roster, sheet = _worksheet(run.roster)
    comments, width = _comments_column(run), len(roster.header)
    results = {result.submission.learner: result for result in run.results}
    ours = {each.learner: each for each in _postings(run) if each.action != "keep"}
    # Moodle takes the first row for the header, and refuses a row of another length.
    rows = [list(roster.header)]
    for entry in roster.entries:
        row = [*entry.cells, *[""] * width][:width]
        # Learners choose their names, and Moodle does not read them back.
        if sheet.name is not None:
            row[sheet.name] = inert(row[sheet.name])
        if posting := ours.get(entry.learner):
            decimal_mark = "," if "," in _maximum(row, sheet) else "."
            row[sheet.grade] = str(posting.score).replace(".", decimal_mark)
            if comments is not None:
                row[comments] = _commented(row[comments], _comment(results[entry.learner], run))
        rows.append([_for_php(text, is_html=at == comments) for at, text in enumerate(row)])
    return write_rows(rows)


def _worksheet(roster: Roster | None) -> tuple[Roster, Worksheet]:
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
    return roster, roster.worksheet


def _comments_column(run: GradingRun) -> int | None:
    roster, sheet = _worksheet(run.roster)
    if run.column is None:
        return sheet.feedback
    column = column_of(roster.header, run.column)
    if column is None or column <= sheet.maximum:
        choices = ", ".join(f"“{heading}”" for heading in roster.header[sheet.maximum + 1 :])
        raise InputError.of(
            f"For Moodle, --column names the comments column. Choose from: {choices}.",
            f"Moodle에서 --column은 피드백 열을 가리킵니다. 다음 중에서 고르세요: {choices}.",
            place=roster.path,
        )
    return column


def _maximum(row: Sequence[str], sheet: Worksheet) -> str:
    own = cell(row, sheet.maximum)
    return own if number(own) else sheet.points


def _comment(result: Result, run: GradingRun) -> str:
    """Moodle shows a comment as HTML."""
    text = html.escape("\n\n".join(feedback_blocks(result, run, explanation)), quote=False)
    return f"<p>{_START}</p><pre>\n{text}\n</pre><p>{_END}</p>"


def _commented(before: str, comment: str) -> str:
    """What the instructor wrote stays."""
    return _OURS.sub(lambda _: comment, before) if before.strip() else comment


def _for_php(text: str, *, is_html: bool) -> str:
    """PHP's CSV reader takes a backslash before a quote for an escape, and loses count of cells."""
    return text.replace("\\", "&#92;") if is_html else re.sub(r'\\(?="|\Z)', r"\\ ", text)
