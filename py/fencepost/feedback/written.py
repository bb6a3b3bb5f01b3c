"""Chooses the topics of written feedback, which has nothing to unfold or click."""

from __future__ import annotations

from dataclasses import replace

from ..blocks import Hints, Part, Row, Sentence, Table, Topic
from ..model.repair import Repair
from ..model.report import CaseResult, ConceptResult, Count, Report
from ..text import Text
from .outline import (
    EXAMPLES,
    HIDDEN,
    advice_topic,
    case_topic,
    printed_while_loading,
    what_went_wrong,
)

SCORE = Text("Score", "점수")
_CONCEPT = Text("Concept", "개념")
_CAUGHT = Text("Wrong solutions caught", "잡은 틀린 풀이")
_EXAMPLES_IN_FULL = 2
_ROUNDING = 0.501


def headline(report: Report) -> Text:
    return Sentence(report.summary, report.line, report.file).written


def explanation(report: Report, repair: Repair | None = None) -> list[Topic]:
    """What went wrong and what to try. Hints cannot wait to be asked for, so they come last."""
    topics = [topic for topic in what_went_wrong(report) if topic.parts]
    if further := sum(case.tier == "private" and case.state == "failed" for case in report.cases):
        topics.append(Topic("findings", None, [Sentence(_further_cases(further))]))
    if report.advice:
        title = Text.join([Text("Hints", "힌트"), report.advice.mistake_title], ": ")
        topics.append(replace(advice_topic(report.advice), title=title))
    if repair:  # never the change itself: a learner reads this
        title = Text("Where to look", "살펴볼 곳")
        topics.append(Topic("advice", title, [Hints([repair.where, repair.kind])]))
    return topics


def feedback(report: Report, repair: Repair | None = None) -> list[Topic]:
    """The explanation, then the cases."""
    topics = explanation(report, repair)
    if report.status == "error" or report.tests is not None:
        printed = printed_while_loading(report)
        return [*topics, printed] if printed.parts else topics
    failed = [case for case in report.cases if case.comparison and not case.passed]
    examples = [case for case in failed if case.tier == "example" and not _told(case, report)]
    revealed = [case for case in failed if case.tier != "example"]
    topics += [_scores(report), *map(case_topic, examples[:_EXAMPLES_IN_FULL] + revealed)]
    if rest := [case.label for case in examples[_EXAMPLES_IN_FULL:]]:
        title = Text("Other examples that did not pass", "그 밖에 통과하지 못한 예제")
        topics.append(Topic("examples", title, [Sentence(Text.join(rest, "; "))]))
    return topics


def points_withheld(report: Report) -> float:
    """What the cases earned above the most that a wrong answer can score."""
    excess = sum(concept.points for concept in report.concepts) - report.score
    return excess if excess > _ROUNDING else 0


def cap_notice(report: Report) -> Text:
    if report.tests is not None:
        return Text(
            f"With a test that fails on a right solution, the score is at most {report.score}.",
            f"올바른 풀이에서 실패하는 테스트가 있으면 최대 {report.score}점입니다.",
        )
    return Text(
        f"Code that is wrong on any input scores at most {report.score}.",
        f"틀리는 입력이 하나라도 있으면 최대 {report.score}점입니다.",
    )


def counts(of: Report | ConceptResult, *, of_tests: bool = False) -> Text:
    tiers = [(EXAMPLES, of.examples), (_CAUGHT if of_tests else HIDDEN, of.hidden)]
    present = [(name, Text.same(_fraction(count))) for name, count in tiers if count.total]
    return Text.join(map(Text.join, present), " · ")


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def _further_cases(failed: int) -> Text:
    return Text(
        f"Further cases that did not pass: {failed}. The practice page does not run these. They count with the hidden cases.",
        f"통과하지 못한 추가 케이스가 {failed}개 있습니다. 추가 케이스는 연습 페이지에서는 실행하지 않으며, 숨은 케이스와 함께 셉니다.",
    )


def _fraction(count: Count) -> str:
    return f"{count.passed}/{count.total}" if count.total else "-"


def _told(case: CaseResult, report: Report) -> bool:
    """Whether the failing input above is this very case."""
    shown, own = report.counterexample, case.comparison
    return bool(shown and own and shown.code == own.code and not shown.earlier_calls)


def _scores(report: Report) -> Topic:
    rows = [_score_row(concept) for concept in report.concepts]
    parts: list[Part] = [Table(Text.same(""), [_CONCEPT, EXAMPLES, HIDDEN, SCORE], rows)]
    if points_withheld(report):
        parts.append(Sentence(cap_notice(report)))
    return Topic("scores", counts(report), parts)


def _score_row(concept: ConceptResult) -> Row:
    earned = f"{points(concept.points)}/{points(concept.max_points)}"
    return Row([concept.title, _fraction(concept.examples), _fraction(concept.hidden), earned])
