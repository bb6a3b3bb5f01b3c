"""Feedback for one submission, or a table for a class."""

from __future__ import annotations

from collections.abc import Iterator

from ...feedback.sections import feedback
from ...model.report import MAX_SCORE, Report
from ...terminal import aligned, one_line
from ...text import Lang, Text
from .. import words
from ..model import Result, Run
from ..plain import plain
from ..words import gist, headline


def render(run: Run) -> Iterator[str]:
    lines = _one(run.results[0], run.lang) if len(run.results) == 1 else _table(run)
    return (f"{line}\n" for line in lines)


def _one(result: Result, lang: Lang) -> Iterator[str]:
    outcome, note = result.outcome(), result.submission.note
    score = "" if result.score is None else f", {result.score}/{MAX_SCORE}"
    yield f"{one_line(result.submission.name)}: {words.STANDING[result.standing][lang]}{score}"
    if note:
        yield one_line(note[lang])
    yield ""
    sections = feedback(outcome, lang) if isinstance(outcome, Report) else []
    yield plain(sections, headline(outcome, lang))


def _table(run: Run) -> Iterator[str]:
    lang = run.lang
    header = [
        label[lang] for label in (words.SUBMISSION, words.STATUS, words.SCORE, words.FEEDBACK)
    ]
    yield from aligned([header, *(_row(result, lang) for result in run.results)])
    yield ""
    yield words.tally(run.results, lang)
    if scores := [result.score for result in run.results if result.score is not None]:
        mean = f"{sum(scores) / len(scores):.1f}"
        yield Text(
            f"Mean of the {len(scores)} graded: {mean}. For full feedback, grade one file or use --format html.",
            f"채점한 {len(scores)}건의 평균은 {mean}점입니다. 자세한 피드백을 보려면 파일 하나만 채점하거나 --format html을 사용하세요.",
        )[lang]


def _row(result: Result, lang: Lang) -> list[str]:
    remark = "" if result.status == "passed" else gist(result.outcome(), lang)
    if note := result.submission.note:
        remark = f"{remark} ({note[lang]})".lstrip()
    score = "-" if result.score is None else str(result.score)
    return [result.submission.name, words.STANDING[result.standing][lang], score.rjust(3), remark]
