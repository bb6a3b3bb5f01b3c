"""Which scores go into a gradebook. A mark that somebody else gave is never overwritten unasked."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from ..submissions.model import Learner
from ..text import Text
from .formats import Plan
from .labels import learner_label
from .results import GradingRun, Result, rounded

_NO_MARK = ("", "-")
_EXCUSED = "EX"


@dataclass(frozen=True)
class Posting:
    """One learner's score, beside what the gradebook holds."""

    learner: Learner
    score: Decimal
    """On the gradebook's scale."""
    held: str
    action: Literal["add", "same", "update", "replace", "keep"]
    """We update a mark of our own, and replace one of somebody else's."""

    @property
    def is_written(self) -> bool:
        return self.action not in ("same", "keep")

    @staticmethod
    def of(
        result: Result, maximum: Decimal, held: str, value: Decimal | None, run: GradingRun
    ) -> Posting:
        """`value` is `held` as a number, if it is one."""
        learner = result.submission.learner
        score = rounded(result.earned * maximum / Decimal(str(result.assignment.max_points)))
        share = run.earlier_shares.get(learner)
        if held in _NO_MARK:
            return Posting(learner, score, held, "add")
        if value == score:
            return Posting(learner, score, held, "same")
        if share is not None and value == rounded(maximum * share.numerator / share.denominator):
            return Posting(learner, score, held, "update")
        may_replace = run.replace_marks and held.upper() != _EXCUSED
        return Posting(learner, score, held, "replace" if may_replace else "keep")


def gradebook_plan(
    column: str, warnings: Sequence[Text], postings: Sequence[Posting], *advice: Text
) -> Plan:
    kept = {each.learner: each.held for each in postings if each.action == "keep"}
    return Plan(column, warnings, [*_other_peoples(postings), *advice], kept)


def _other_peoples(postings: Sequence[Posting]) -> Iterator[Text]:
    """Names each mark of somebody else's, whether it stays or goes."""
    if kept := [each for each in postings if each.action == "keep"]:
        yield Text(
            f"Different marks in the gradebook that are kept: {len(kept)}. To update those of an earlier run, give its JSON report with --compare. To overwrite all but the excused, add --replace-marks.",
            f"성적표에 이미 다른 성적이 있어 그대로 둔 학습자: {len(kept)}명. 이전 채점으로 넣은 성적을 갱신하려면 그때의 JSON 보고서를 --compare로 지정하세요. 면제(EX)를 뺀 모든 성적을 덮어쓰려면 --replace-marks를 쓰세요.",
        )
        for each in kept:
            who = learner_label(each.learner)
            yield Text(
                f"  {who}: {each.held} stays; this run gives {each.score}",
                f"  {who}: {each.held} 유지 (이번 채점: {each.score})",
            )
    if replaced := [each for each in postings if each.action == "replace"]:
        yield Text(
            f"Marks that --replace-marks overwrites: {len(replaced)}",
            f"--replace-marks로 덮어쓰는 성적: {len(replaced)}건",
        )
        for each in replaced:
            yield Text.same(f"  {learner_label(each.learner)}: {each.held} → {each.score}")
