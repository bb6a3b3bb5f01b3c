"""A report as sections to read, the most useful first. Every format with feedback draws these."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..blocks import worded
from ..model.report import (
    CaseResult,
    Comparison,
    ConceptResult,
    Count,
    Counterexample,
    Printed,
    Report,
    Span,
)
from ..text import Lang, Text

SCORE = Text("Score", "점수")
CONCEPT = Text("Concept", "개념")
EXAMPLES = Text("Examples", "예제")
HIDDEN = Text("Hidden cases", "숨은 케이스")
_STATES = {
    "passed": Text("Passed", "통과"),
    "failed": Text("Failed", "실패"),
    "runaway": Text("Stopped", "중단됨"),
    "not_run": Text("Not run", "실행 안 됨"),
}
_EXAMPLES_IN_FULL = 2
_PRINTED_LINES = 10
_ROUNDING = 0.501


@dataclass(frozen=True)
class Paragraph:
    text: str
    kind: str = field(default="paragraph", init=False)


@dataclass(frozen=True)
class Values:
    """Labelled pieces of code or output."""

    rows: Sequence[tuple[str, Sequence[Span]]]
    kind: str = field(default="values", init=False)


@dataclass(frozen=True)
class Columns:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    marked: int | None = None
    kind: str = field(default="columns", init=False)


@dataclass(frozen=True)
class Hints:
    """To read one at a time."""

    hints: Sequence[str]
    kind: str = field(default="hints", init=False)


Part = Paragraph | Values | Columns | Hints


@dataclass(frozen=True)
class Section:
    title: str
    parts: Sequence[Part]


def headline(report: Report, lang: Lang) -> str:
    return _at_line(report.summary, report.line, lang)


def explanation(report: Report, lang: Lang) -> list[Section]:
    """What went wrong and what to try, to follow the headline."""
    sections = [Section("", list(_findings(report, lang)))]
    if example := report.counterexample:
        title = Text("The smallest failing input found", "찾아낸 가장 작은 실패 입력")
        sections.append(Section(title[lang], list(_counterexample(example, report, lang))))
    if advice := report.advice:
        topic = advice.concept_title[lang]
        lesson = Text(f"In the lesson, see “{topic}”.", f"수업의 ‘{topic}’ 부분을 참고하세요.")
        title = Text.join([Text("Hints", "힌트"), advice.mistake_title], ": ")
        hints = Hints([hint[lang] for hint in advice.hints])
        sections.append(Section(title[lang], [hints, Paragraph(lesson[lang])]))
    return [section for section in sections if section.parts]


def feedback(report: Report, lang: Lang) -> list[Section]:
    """The explanation, then the cases."""
    sections = explanation(report, lang)
    if report.status != "error":
        sections.append(_concepts(report, lang))
    shown = [case for case in report.cases if case.comparison and not case.passed]
    told = report.counterexample and report.counterexample.call
    examples = [
        c for c in shown if c.tier == "example" and c.comparison and c.comparison.call != told
    ]
    # Any other case has a comparison only because the instructor asked to reveal it.
    for case in examples[:_EXAMPLES_IN_FULL] + [case for case in shown if case.tier != "example"]:
        sections.append(case_section(case, report, lang))
    if rest := "; ".join(case.label[lang] for case in examples[_EXAMPLES_IN_FULL:]):
        title = Text("Other examples that did not pass", "그 밖에 통과하지 못한 예제")
        sections.append(Section(title[lang], [Paragraph(rest)]))
    if report.status == "error" and (printed := _printed(report.printed, lang)):
        sections.append(Section("", [Values(printed)]))
    return sections


def case_section(case: CaseResult, report: Report, lang: Lang) -> Section:
    parts = list(_comparison(case.comparison, (), report, lang)) if case.comparison else []
    return Section(f"{case.label[lang]} ({_STATES[case.state][lang]})", parts)


def points_withheld(report: Report) -> float:
    """What the cases earned above the most that a wrong answer can score."""
    excess = sum(concept.points for concept in report.concepts) - report.score
    return excess if excess > _ROUNDING else 0


def cap_notice(report: Report, lang: Lang) -> str:
    return Text(
        f"Code that is wrong on any input scores at most {report.score}.",
        f"틀리는 입력이 하나라도 있으면 최대 {report.score}점입니다.",
    )[lang]


def counts(of: Report | ConceptResult, lang: Lang) -> str:
    tiers = ((EXAMPLES, of.examples), (HIDDEN, of.hidden))
    return " · ".join(f"{name[lang]} {_fraction(count)}" for name, count in tiers if count.total)


def _fraction(count: Count) -> str:
    return f"{count.passed}/{count.total}" if count.total else "-"


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def _findings(report: Report, lang: Lang) -> Iterator[Part]:
    for finding in report.findings:
        if finding.message[lang] not in report.summary[lang]:
            yield Paragraph(_at_line(finding.message, finding.line, lang))
        if finding.traceback:
            yield Values([("", [Span(finding.traceback.rstrip())])])


def _counterexample(example: Counterexample, report: Report, lang: Lang) -> Iterator[Part]:
    if example.sentence[lang] not in report.summary[lang]:
        yield Paragraph(example.sentence[lang])
    yield from _comparison(example, example.earlier_calls, report, lang)
    if (steps := example.steps) and steps.rows:
        yield Paragraph(steps.title[lang])
        rows = [worded(row.cells, lang) for row in steps.rows]
        yield Columns(worded(steps.columns, lang), rows, example.departs_at)
        if example.departs_at is not None:
            legend = Text(
                "`>` marks where your result first differs.",
                "`>` 표시는 결과가 처음 달라지는 곳입니다.",
            )
            yield Paragraph(legend[lang])


def _comparison(
    call: Comparison, earlier: Sequence[str], report: Report, lang: Lang
) -> Iterator[Part]:
    before = Text("Earlier call", "앞선 호출")[lang]
    yield Values(
        [
            *((before, [Span(each)]) for each in earlier),
            (Text("Call", "호출")[lang], [Span(call.call)]),
            (Text("Expected", "기대한 결과")[lang], call.expected_spans or [Span(call.expected)]),
            (Text("Actual", "실제 결과")[lang], call.actual_spans or [Span(call.actual)]),
            *_printed(call.printed, lang),
        ]
    )
    told = {report.summary, *(finding.message for finding in report.findings)}
    if call.finding and call.finding.message not in told:
        yield Paragraph(_at_line(call.finding.message, call.finding.line, lang))


def _printed(printed: Printed, lang: Lang) -> list[tuple[str, Sequence[Span]]]:
    if not printed.text:
        return []
    lines, notice = printed.text.rstrip("\n").split("\n"), printed.notice
    if (more := len(lines) - _PRINTED_LINES) > 1:
        lines = lines[:_PRINTED_LINES]
        notice = notice or Text(f"{more} more lines.", f"{more}줄이 더 있습니다.")
    lines += [f"[{notice[lang]}]"] if notice else []
    return [(Text("Printed", "출력")[lang], [Span("\n".join(lines))])]


def _concepts(report: Report, lang: Lang) -> Section:
    header = worded([CONCEPT, EXAMPLES, HIDDEN, SCORE], lang)
    rows = [
        [
            concept.title[lang],
            _fraction(concept.examples),
            _fraction(concept.hidden),
            f"{points(concept.points)}/{points(concept.max_points)}",
        ]
        for concept in report.concepts
    ]
    capped = [Paragraph(cap_notice(report, lang))] if points_withheld(report) else []
    return Section(counts(report, lang), [Columns(header, rows), *capped])


def _at_line(message: Text, line: int | None, lang: Lang) -> str:
    if line is None or f"line {line}" in message.en.lower():
        return message[lang]
    return f"{Text(f'Line {line}', f'{line}번째 줄')[lang]}: {message[lang]}"
