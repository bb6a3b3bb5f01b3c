"""The headings, labels and one-line summaries that the formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import Final

from ..feedback import written
from ..model.report import Report
from ..submissions.model import Learner, NoGrade
from ..text import Lang, Text
from .results import Mark, Result

STANDING: Final = {
    "passed": Text("Passed", "통과"),
    "failed": Text("Failed", "실패"),
    "error": Text("Did not load", "불러오기 실패"),
    "missing": Text("Missing", "미제출"),
    "unreadable": Text("Unreadable", "읽을 수 없음"),
    "doubled": Text("Doubled", "중복 제출"),
    "not_graded": Text("Not graded", "채점 안 됨"),
}
LEARNER = Text("Learner", "학습자")
SUBMISSION = Text("Submission", "제출물")
STATUS = Text("Status", "상태")
FEEDBACK = Text("Feedback", "피드백")
LATE = Text("Late", "늦은 제출")


def learner_label(learner: Learner) -> str:
    return learner.name if learner.id in ("", learner.name) else f"{learner.name} ({learner.id})"


def standing_label(standing: str, score: float | None, maximum: float, lang: Lang) -> str:
    return STANDING[standing][lang] + ("" if score is None else f", {score}/{maximum}")


def tally(results: Sequence[Result], lang: Lang) -> str:
    counts: Counter[str] = Counter(result.standing for result in results)
    return " · ".join(
        f"{label[lang]} {counts[key]}" for key, label in STANDING.items() if counts[key]
    )


def headline(outcome: Report | NoGrade, lang: Lang) -> str:
    if isinstance(outcome, NoGrade):
        return outcome.message[lang]
    return written.headline(outcome)[lang]


def mistake_title(outcome: Report | NoGrade, lang: Lang) -> str:
    advice = outcome.advice if isinstance(outcome, Report) else None
    return advice.mistake_title[lang] if advice and advice.mistake_title else ""


def gist(result: Result, lang: Lang) -> str:
    """What did not pass, for one cell of a table."""
    if result.no_grade:
        return result.no_grade.message[lang]
    faults = {
        id: _gist(mark, lang) for id, mark in result.marks.items() if mark.standing != "passed"
    }
    if len(result.marks) == 1:
        return "".join(faults.values())
    return " · ".join(f"{id}: {fault}" for id, fault in faults.items())


def _gist(mark: Mark, lang: Lang) -> str:
    if mark.no_grade:
        return STANDING[mark.standing][lang]
    outcome = mark.outcome()
    return mistake_title(outcome, lang) or headline(outcome, lang)
