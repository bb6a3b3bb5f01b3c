"""Chooses what a report says, and in what order, for the page and for every written format."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ..blocks import (
    Actions,
    ConceptMarks,
    Detail,
    Entries,
    Flag,
    Hints,
    LessonLink,
    Mark,
    Part,
    Sentence,
    Tone,
    Topic,
)
from ..model.report import (
    Advice,
    CaseResult,
    CaseState,
    Comparison,
    ConceptResult,
    Count,
    Counterexample,
    Finding,
    Report,
)
from ..text import Text
from .comparison import printed_entry
from .own_tests import tests_topic

EXAMPLES = Text("Examples", "예제")
HIDDEN = Text("Hidden cases", "숨은 케이스")
_FAILING_INPUT = Text("The smallest failing input found", "찾아낸 가장 작은 실패 입력")
_FAILED_TEST = Text("A test that did not pass", "통과하지 못한 테스트")
_STATES: dict[CaseState, tuple[Text, Tone]] = {
    "passed": (Text("passed", "통과"), "good"),
    "failed": (Text("failed", "실패"), "bad"),
    "runaway": (Text("did not finish", "끝나지 않음"), "warn"),
    "not_run": (Text("not run", "실행 안 됨"), "muted"),
}
_DEPARTS = Text("Your result first differs here", "내 결과는 여기서부터 달라집니다")
_PYTHON_SAID = Text("Python's own message", "파이썬의 원래 메시지")
_WHERE = Text("Where in your code", "코드의 위치")


def outline(report: Report) -> list[Topic]:
    """What follows the summary in the page, the most useful first."""
    findings, *evidence = what_went_wrong(report)
    advice = [advice_topic(report.advice)] if report.advice else []
    topics = [findings, *advice, *evidence]
    if report.tests is None and report.status != "error":
        topics += [_examples(report), _hidden_cases(report)]
    return [topic for topic in (*topics, printed_while_loading(report)) if topic.parts]


def what_went_wrong(report: Report) -> list[Topic]:
    """The findings, and then the failing input or the learner's own tests. Some may be empty."""
    unsaid, example = _Unsaid(report.summary), report.counterexample
    # What is said of the counterexample stands beside that input.
    apart = (each for each in report.findings if not (example and each == example.finding))
    topics = [Topic("findings", None, [part for each in apart for part in unsaid.of(each)])]
    if example:
        title = _FAILED_TEST if example.test else _FAILING_INPUT
        topics.append(Topic("counterexample", title, list(_counterexample(example, unsaid))))
    if report.tests is not None:
        topics.append(tests_topic(report.tests, is_scored=report.status != "error"))
    return topics


def printed_while_loading(report: Report) -> Topic:
    title = Text("Printed while your file loaded", "파일을 불러올 때 출력된 내용")
    parts = [Entries([entry]) for entry in printed_entry(report.printed)]
    return Topic("printed", title, parts, folded=report.status != "error")


def advice_topic(advice: Advice) -> Topic:
    parts: list[Part] = [Hints(advice.hints)]
    if advice.concept and advice.concept_title:
        parts.insert(0, LessonLink(advice.concept, advice.concept_title))
    return Topic("advice", advice.mistake_title, parts)


def case_topic(case: CaseResult, *, folded: bool = True) -> Topic:
    parts: list[Part] = []
    if comparison := case.comparison:
        parts += _Unsaid().of(comparison.finding)
        parts += [*comparison.parts, _actions(comparison)]
    return Topic("case", case.label, parts, *_STATES[case.state], folded)


class _Unsaid:
    """Lets each explanation through once, though a report may carry it in several places."""

    def __init__(self, *said: Text) -> None:
        self._said = [text.en for text in said]

    def of(self, finding: Finding | None) -> list[Part]:
        parts: list[Part] = []
        if finding and self.is_new(finding.message.en):
            parts.append(Sentence(finding.message, finding.line, finding.file))
        if finding and finding.traceback and self.is_new(finding.traceback):
            parts.append(_traceback(finding.traceback.rstrip()))
        return parts

    def is_new(self, words: str) -> bool:
        new = not any(words in said for said in self._said)
        self._said.append(words)
        return new


def _traceback(text: str) -> Detail:
    ends_with_code = text.rpartition("\n")[2].startswith(" ")
    return Detail(_WHERE if ends_with_code else _PYTHON_SAID, text)


def _counterexample(example: Counterexample, unsaid: _Unsaid) -> Iterator[Part]:
    if unsaid.is_new(example.sentence.en):
        yield Sentence(example.sentence)
    yield from example.parts
    yield from unsaid.of(example.finding)
    yield _actions(example, example.earlier_calls)
    if example.steps and example.steps.rows:
        flag = None if example.departs_at is None else Flag(example.departs_at, _DEPARTS)
        yield replace(example.steps, flag=flag)


def _actions(comparison: Comparison, earlier: Sequence[str] = ()) -> Actions:
    return Actions("\n".join([*earlier, comparison.code]), comparison.data)


def _examples(report: Report) -> Topic:
    cases = [case for case in report.cases if case.tier == "example"]
    failing = (case for case in cases if case.comparison and not case.passed)
    # Without a counterexample, a failing example is the best evidence there is.
    telling = None if report.counterexample else next(failing, None)
    parts = [case_topic(case, folded=case is not telling) for case in cases]
    return Topic("examples", EXAMPLES, parts, _tally(report.examples, cases), folded=not telling)


def _hidden_cases(report: Report) -> Topic:
    cases = [case for case in report.cases if case.tier != "example"]
    parts: list[Part] = [_marks(each, cases) for each in report.concepts if each.hidden.total]
    # One of these has a comparison only because the instructor asked to reveal it.
    parts += [case_topic(case) for case in cases if case.comparison and not case.passed]
    return Topic("hidden-cases", HIDDEN, parts, _tally(report.hidden, cases), folded=True)


def _marks(concept: ConceptResult, cases: Sequence[CaseResult]) -> ConceptMarks:
    own = [(case.label, *_STATES[case.state]) for case in cases if case.concept == concept.id]
    marks = [Mark(Text.join([label, state], ": "), tone) for label, state, tone in own]
    tally = f"{concept.hidden.passed}/{concept.hidden.total}"
    return ConceptMarks(LessonLink(concept.id, concept.title), marks, tally)


def _tally(count: Count, cases: Sequence[CaseResult]) -> Text:
    passed, total = count.passed, count.total
    left = sum(case.state == "not_run" for case in cases)
    not_run = Text(f"{left} not run", f"{left}개 실행 안 됨") if left else None
    return Text.join(
        [Text(f"{passed} of {total} passed", f"{total}개 중 {passed}개 통과"), not_run], ", "
    )
