"""The headings and labels that the formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from textwrap import shorten
from typing import Final

from ..feedback import sections
from ..model.report import Report
from ..text import Lang, Text
from .model import NoGrade, Result

STANDING: Final = {
    "passed": Text("Passed", "통과"),
    "failed": Text("Failed", "실패"),
    "error": Text("Did not load", "불러오기 실패"),
    "missing": Text("Missing", "미제출"),
    "unreadable": Text("Unreadable", "읽을 수 없음"),
    "doubled": Text("Doubled", "중복 제출"),
    "not_graded": Text("Not graded", "채점 안 됨"),
}
SUBMISSION = Text("Submission", "제출물")
STATUS = Text("Status", "상태")
SCORE = Text("Score", "점수")
FEEDBACK = Text("Feedback", "피드백")
LATE = Text("Late", "늦은 제출")
CONCEPT = Text("Concept", "개념")
EXAMPLES = Text("Examples", "예제")
HIDDEN = Text("Hidden cases", "숨은 케이스")


def tally(results: Sequence[Result], lang: Lang) -> str:
    counts: Counter[str] = Counter(result.standing for result in results)
    return " · ".join(
        f"{label[lang]} {counts[key]}" for key, label in STANDING.items() if counts[key]
    )


def headline(outcome: Report | NoGrade, lang: Lang) -> str:
    if isinstance(outcome, NoGrade):
        return outcome.message[lang]
    return sections.headline(outcome, lang)


def mistake_title(outcome: Report | NoGrade, lang: Lang) -> str:
    advice = outcome.advice if isinstance(outcome, Report) else None
    return advice.mistake_title[lang] if advice and advice.mistake_title else ""


def gist(outcome: Report | NoGrade, lang: Lang) -> str:
    """For one cell of a table."""
    if isinstance(outcome, NoGrade):
        return headline(outcome, lang)
    return mistake_title(outcome, lang) or shorten(headline(outcome, lang), 90, placeholder=" …")
