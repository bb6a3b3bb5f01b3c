"""A report's outline as written feedback: in one language, with nothing to unfold or click."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ..blocks import worded
from ..model.repair import Repair
from ..model.report import CaseResult, ConceptResult, Count, Report, Span
from ..text import Lang, Text
from . import parts
from .outline import EXAMPLES, HIDDEN, case_topic, outline

SCORE = Text("Score", "점수")
CONCEPT = Text("Concept", "개념")
_EXAMPLES_IN_FULL = 2
_PRINTED_LINES = 10
_ROUNDING = 0.501
_EXPLANATION = ("findings", "counterexample", "advice")
"""Written hints cannot wait to be asked for, so they follow the evidence."""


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


def explanation(report: Report, lang: Lang, repair: Repair | None = None) -> list[Section]:
    """What went wrong and what to try, to follow the headline."""
    return _explanation({topic.role: topic for topic in outline(report)}, lang, repair)


def feedback(report: Report, lang: Lang, repair: Repair | None = None) -> list[Section]:
    """The explanation, then the cases."""
    topics: dict[str, parts.Topic] = {topic.role: topic for topic in outline(report)}
    sections = _explanation(topics, lang, repair)
    if report.status != "error":
        sections.append(_scores(report, lang))
    revealed = _failing(topics.get("hidden-cases"))
    told = _inputs(topics.get("counterexample"))
    examples = [case for case in _failing(topics.get("examples")) if _inputs(case) != told]
    sections += [_section(case, lang) for case in examples[:_EXAMPLES_IN_FULL] + revealed]
    if rest := Text.join([case.title for case in examples[_EXAMPLES_IN_FULL:]], "; ")[lang]:
        title = Text("Other examples that did not pass", "그 밖에 통과하지 못한 예제")
        sections.append(Section(title[lang], [Paragraph(rest)]))
    if (printed := topics.get("printed")) and not printed.folded:
        sections.append(_section(printed, lang))
    return sections


def case_section(case: CaseResult, report: Report, lang: Lang) -> Section:
    return _section(case_topic(case), lang)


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


def points(value: float) -> str:
    return f"{round(value, 2):g}"


def _fraction(count: Count) -> str:
    return f"{count.passed}/{count.total}" if count.total else "-"


def _explanation(
    topics: dict[str, parts.Topic], lang: Lang, repair: Repair | None
) -> list[Section]:
    sections = [_section(topics[role], lang) for role in _EXPLANATION if role in topics]
    if repair:  # never the change itself: a learner reads this
        hints = Hints([repair.where[lang], repair.kind[lang]])
        sections.append(Section(Text("Where to look", "살펴볼 곳")[lang], [hints]))
    return sections


def _failing(group: parts.Topic | None) -> list[parts.Topic]:
    cases = [part for part in group.parts if isinstance(part, parts.Topic)] if group else []
    return [case for case in cases if case.parts and case.state != "passed"]


def _inputs(topic: parts.Topic | None) -> list[str]:
    return [part.code for part in topic.parts if isinstance(part, parts.Actions)] if topic else []


def _section(topic: parts.Topic, lang: Lang) -> Section:
    title = Text.join(
        [Text("Hints", "힌트") if topic.role == "advice" else None, topic.title], ": "
    )
    aside = f" ({topic.aside[lang]})" if topic.aside else ""
    written = [each for part in topic.parts for each in _written(part, lang)]
    return Section(title[lang] + aside, written)


def _written(part: parts.Part, lang: Lang) -> Iterator[Part]:
    match part:
        case parts.Sentence(text, line):
            yield Paragraph(_at_line(text, line, lang))
        case parts.Traceback(frames):
            yield Values([("", [Span(frames)])])
        case parts.Entries(entries):
            yield Values([(entry.label[lang], _spans(entry, lang)) for entry in entries])
        case parts.OutputLines((expected, actual), pairs):
            yield Values(
                [
                    (expected[lang], _flagged([(pair.expected, pair.differs) for pair in pairs])),
                    (actual[lang], _flagged([(pair.actual, pair.differs) for pair in pairs])),
                ]
            )
        case parts.ReferenceSteps(table, departs_at):
            yield Paragraph(table.title[lang])
            rows = [worded(row.cells, lang) for row in table.rows]
            yield Columns(worded(table.columns, lang), rows, departs_at)
            if departs_at is not None:
                legend = Text(
                    "`>` marks where your result first differs.",
                    "`>` 표시는 결과가 처음 달라지는 곳입니다.",
                )
                yield Paragraph(legend[lang])
        case parts.LessonLink(_, title):
            see = Text(
                f"In the lesson, see “{title.en}”.", f"수업의 ‘{title.ko}’ 부분을 참고하세요."
            )
            yield Paragraph(see[lang])
        case parts.StagedHints(hints) if hints:
            yield Hints([hint[lang] for hint in hints])


def _spans(entry: parts.Entry, lang: Lang) -> Sequence[Span]:
    if entry.role != "printed":
        return entry.spans
    lines, notice = "".join(span.text for span in entry.spans).split("\n"), entry.notice
    if (more := len(lines) - _PRINTED_LINES) > 1:
        lines = lines[:_PRINTED_LINES]
        notice = notice or Text(f"{more} more lines.", f"{more}줄이 더 있습니다.")
    lines += [f"[{notice[lang]}]"] if notice else []
    return [Span("\n".join(lines))]


def _flagged(lines: Sequence[tuple[str | None, bool]]) -> list[Span]:
    """Plain text has no other way to show which lines differ."""
    spans = []
    for line, differs in lines:
        if line is not None:
            spans += [Span("\n"), Span("≠ " if differs else "  "), Span(line, differs)]
    return spans[1:]


def _scores(report: Report, lang: Lang) -> Section:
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
