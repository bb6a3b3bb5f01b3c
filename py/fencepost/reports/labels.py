"""The headings, labels and one-line summaries that the formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from operator import or_
from typing import Final

from ..feedback import written
from ..model.report import CaseResult, Report
from ..submissions.model import UNCHANGED_STARTER, Learner, NoGrade, Submission
from ..text import Lang, Text
from .results import Result

STANDING: Final = {
    "passed": Text("Passed", "통과"),
    "partial": Text("Partly right", "부분 점수"),
    "failed": Text("Failed", "실패"),
    "starter": Text("Unchanged starter", "시작 코드 그대로"),
    "error": Text("Did not load", "불러오기 실패"),
    "missing": Text("Missing", "미제출"),
    "unreadable": Text("Unreadable", "읽을 수 없음"),
    "doubled": Text("Doubled", "중복 제출"),
    "not_graded": Text("Not graded", "채점 안 됨"),
}
_NAMES_IN_A_NOTE = 3
LEARNER = Text("Learner", "학습자")
SUBMISSION = Text("Submission", "제출물")
STATUS = Text("Status", "상태")
FEEDBACK = Text("Feedback", "피드백")
LATE = Text("Late", "늦은 제출")
DRAFT = Text("Draft, not submitted", "초안(제출 안 함)")


def learner_label(learner: Learner) -> str:
    return learner.name if learner.id in ("", learner.name) else f"{learner.name} ({learner.id})"


def shown_standing(result: Result, exercise: str | None = None) -> str:
    """A key of STANDING, for the whole or for one exercise. It says more than a status does."""
    ids = [exercise] if exercise else list(result.marks)
    standing = result.marks[exercise].standing if exercise else result.standing
    starters = [result.submission.work[id].is_starter for id in ids]
    skipped = [result.marks[id].standing == "missing" for id in ids]
    if standing != "passed" and any(starters) and all(map(or_, starters, skipped)):
        return "starter"
    return "partial" if standing == "failed" and result.earned(*ids) else standing


def standing_label(result: Result, lang: Lang, exercise: str | None = None) -> str:
    """With the points, if there are any."""
    score = result.points(exercise) if exercise else result.score
    maximum = result.assignment.points[exercise] if exercise else result.assignment.max_points
    label = STANDING[shown_standing(result, exercise)][lang]
    return label if score is None else f"{label}, {score}/{maximum}"


def tally(results: Sequence[Result], exercise: str | None = None) -> dict[str, int]:
    """How many have each standing, in the order of STANDING."""
    counts = Counter(shown_standing(result, exercise) for result in results)
    return {key: counts[key] for key in STANDING if counts[key]}


def flags(submission: Submission) -> list[Text]:
    return [LATE] * submission.late + [DRAFT] * submission.draft


def headline(result: Result, exercise: str, lang: Lang, *, for_learner: bool = False) -> str:
    outcome = result.marks[exercise].outcome()
    if isinstance(outcome, NoGrade):
        return (outcome.told if for_learner else outcome.message)[lang]
    if shown_standing(result, exercise) == "starter":
        return UNCHANGED_STARTER[lang]
    return written.headline(outcome)[lang]


def failed_in_private(result: Result, exercise: str) -> list[CaseResult]:
    """Their names are for the teacher alone."""
    mark = result.marks[exercise]
    if shown_standing(result, exercise) not in ("partial", "failed"):
        return []
    report = mark.outcome()
    cases = report.cases if isinstance(report, Report) else ()
    return [case for case in cases if case.tier == "private" and not case.passed]


def teachers_note(result: Result) -> Text | None:
    """What a summary of the class says beside a score."""
    names = [case.name for id in result.marks for case in failed_in_private(result, id)]
    listed = "; ".join(names[:_NAMES_IN_A_NOTE]) + " …" * (len(names) > _NAMES_IN_A_NOTE)
    private = Text(f"Private cases failed: {listed}", f"실패한 비공개 케이스: {listed}")
    parts = [*flags(result.submission), private if names else None, result.submission.note]
    return Text.join(parts, " · ") if any(parts) else None


def mistake_title(outcome: Report | NoGrade, lang: Lang) -> str:
    advice = outcome.advice if isinstance(outcome, Report) else None
    return advice.mistake_title[lang] if advice and advice.mistake_title else ""


def gist(result: Result, lang: Lang) -> str:
    """What did not pass, for one cell of a table."""
    if result.no_grade:
        return result.no_grade.message[lang]
    faults = {
        id: _gist(result, id, lang)
        for id, mark in result.marks.items()
        if mark.standing != "passed"
    }
    if len(result.marks) == 1:
        return "".join(faults.values())
    return " · ".join(f"{id}: {fault}" for id, fault in faults.items())


def _gist(result: Result, exercise: str, lang: Lang) -> str:
    mark, standing = result.marks[exercise], shown_standing(result, exercise)
    if mark.no_grade or standing == "starter":
        return STANDING[standing][lang]
    return mistake_title(mark.outcome(), lang) or headline(result, exercise, lang)
