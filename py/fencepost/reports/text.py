"""Feedback for one submission, or a table for a class."""

from __future__ import annotations

from collections.abc import Iterator
from textwrap import shorten

from ..feedback.written import SCORE
from ..terminal import aligned
from ..text import Text
from . import labels
from .learner_feedback import feedback_text
from .results import GradingRun, Result
from .suggested_cases import suggestion_lines

_GIST_WIDTH = 90


def render(run: GradingRun) -> Iterator[str]:
    if len(run.results) == 1:
        yield feedback_text(run.results[0], run, run.results[0].submission.name)
    else:
        yield from (f"{line}\n" for line in _table(run))


def _table(run: GradingRun) -> Iterator[str]:
    lang = run.lang
    who = labels.LEARNER if run.homework.is_assignment else labels.SUBMISSION
    columns = run.homework.assignment.points if run.homework.is_assignment else ()
    header = [who[lang], labels.STATUS[lang], SCORE[lang], *columns, labels.FEEDBACK[lang]]
    yield from aligned([header, *(_row(result, run) for result in run.results)])
    yield ""
    counts = labels.tally(run.results).items()
    yield " · ".join(f"{labels.STANDING[key][lang]} {count}" for key, count in counts)
    if scores := [result.score for result in run.results if result.score is not None]:
        mean = f"{sum(scores) / len(scores):.1f}"
        yield Text(
            f"Mean of the {len(scores)} graded: {mean}. For full feedback, grade one file or use --format html.",
            f"채점한 {len(scores)}건의 평균은 {mean}점입니다. 자세한 피드백을 보려면 파일 하나만 채점하거나 --format html을 사용하세요.",
        )[lang]
    if run.suggested:
        yield from ("", *suggestion_lines(run))


def _row(result: Result, run: GradingRun) -> list[str]:
    submission, gist = result.submission, labels.gist(result)[run.lang]
    if not result.no_grade:
        gist = shorten(gist, _GIST_WIDTH, placeholder=" …")
    if note := labels.teachers_note(result):
        gist = f"{gist} ({note[run.lang]})".lstrip()
    scores = [result.score, *(part.points for part in result.parts if run.homework.is_assignment)]
    return [
        labels.learner_label(submission.learner) if run.homework.is_assignment else submission.name,
        labels.STANDING[result.shown_standing][run.lang],
        *(("-" if score is None else str(score)).rjust(3) for score in scores),
        gist,
    ]
