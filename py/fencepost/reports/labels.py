"""The headings, labels and one-line summaries that the formats share."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import Final

from ..feedback import written
from ..model.report import CaseResult
from ..submissions.model import UNCHANGED_STARTER, Learner, Submission
from ..text import Text
from .results import Part, Result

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


def standing_label(standing: str, points: float | None, maximum: float) -> Text:
    score = None if points is None else Text.same(f"{points}/{maximum}")
    return Text.join([STANDING[standing], score], ", ")


def tally(rows: Iterable[Result | Part]) -> dict[str, int]:
    """How many have each standing, in the order of STANDING."""
    counts = Counter(each.shown_standing for each in rows)
    return {key: counts[key] for key in STANDING if counts[key]}


def flags(submission: Submission) -> list[Text]:
    return [LATE] * submission.late + [DRAFT] * submission.draft


def headline(part: Part, *, for_learner: bool = False) -> Text:
    if no_grade := part.mark.no_grade:
        return no_grade.told if for_learner else no_grade.message
    if part.shown_standing != "starter" and (report := part.mark.report):
        return written.headline(report)
    return UNCHANGED_STARTER


def failed_in_private(part: Part) -> list[CaseResult]:
    """Their names are for the teacher alone."""
    if part.shown_standing in ("partial", "failed") and (report := part.mark.report):
        return [case for case in report.cases if case.tier == "private" and not case.passed]
    return []


def teachers_note(result: Result) -> Text | None:
    """What a summary of the class says beside a score."""
    names = [case.name for part in result.parts for case in failed_in_private(part)]
    listed = "; ".join(names[:_NAMES_IN_A_NOTE]) + " …" * (len(names) > _NAMES_IN_A_NOTE)
    private = Text(f"Private cases failed: {listed}", f"실패한 비공개 케이스: {listed}")
    parts = [*flags(result.submission), private if names else None, result.submission.note]
    return Text.join(parts, " · ") if any(parts) else None


def mistake_title(part: Part) -> Text | None:
    report = part.mark.report
    return report.advice.mistake_title if report and report.advice else None


def gist(result: Result) -> Text:
    """What did not pass, for one cell of a table."""
    if result.no_grade:
        return result.no_grade.message
    faults = {part.id: _gist(part) for part in result.parts if part.mark.standing != "passed"}
    if len(result.parts) == 1:
        return Text.join(faults.values())
    return Text.join((Text.join([Text.same(id), text], ": ") for id, text in faults.items()), " · ")


def _gist(part: Part) -> Text:
    if part.mark.no_grade or part.shown_standing == "starter":
        return STANDING[part.shown_standing]
    return mistake_title(part) or headline(part)
