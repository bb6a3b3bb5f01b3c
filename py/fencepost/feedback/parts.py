"""What feedback is made of, in both languages. `outline.py` chooses these, and others draw them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..blocks import Table
from ..model.report import CaseState, ConceptResult, Span
from ..text import Text


@dataclass(frozen=True)
class Sentence:
    text: Text
    line: int | None = None
    """The line of the learner's source that it is about."""
    kind: Literal["sentence"] = field(default="sentence", init=False)


@dataclass(frozen=True)
class Traceback:
    text: str
    kind: Literal["traceback"] = field(default="traceback", init=False)


@dataclass(frozen=True)
class Entry:
    role: Literal["input", "expected", "actual", "printed"]
    label: Text
    spans: Sequence[Span]
    notice: Text | None = None
    """What to know about the text, such as that it was cut."""


@dataclass(frozen=True)
class Entries:
    """Labelled pieces of code or output."""

    entries: Sequence[Entry]
    kind: Literal["entries"] = field(default="entries", init=False)


@dataclass(frozen=True)
class LinePair:
    number: int | None
    """In the learner's output."""
    expected: str | None
    actual: str | None
    differs: bool


@dataclass(frozen=True)
class OutputLines:
    """Two outputs side by side, with the lines that they share lined up."""

    labels: tuple[Text, Text]
    pairs: Sequence[LinePair]
    kind: Literal["output-lines"] = field(default="output-lines", init=False)


@dataclass(frozen=True)
class ReferenceSteps:
    table: Table
    departs_at: int | None
    """The first row, counted from 0, where the learner's result differs."""
    kind: Literal["reference-steps"] = field(default="reference-steps", init=False)


@dataclass(frozen=True)
class Actions:
    """What a page can do with the input above."""

    code: str
    """Python to step through."""
    data: str
    """For the data pane."""
    kind: Literal["actions"] = field(default="actions", init=False)


@dataclass(frozen=True)
class LessonLink:
    anchor: str
    title: Text
    kind: Literal["lesson-link"] = field(default="lesson-link", init=False)


@dataclass(frozen=True)
class StagedHints:
    """To read one at a time."""

    hints: Sequence[Text]
    kind: Literal["hints"] = field(default="hints", init=False)


@dataclass(frozen=True)
class CaseMark:
    state: CaseState
    label: Text


@dataclass(frozen=True)
class ConceptRow:
    concept: ConceptResult
    hidden: Sequence[CaseMark]


@dataclass(frozen=True)
class Concepts:
    rows: Sequence[ConceptRow]
    kind: Literal["concepts"] = field(default="concepts", init=False)


@dataclass(frozen=True)
class Topic:
    role: Literal[
        "findings", "advice", "counterexample", "examples", "case", "hidden-cases", "printed"
    ]
    title: Text | None
    parts: Sequence[Part]
    aside: Text | None = None
    """A few words beside the title."""
    state: CaseState | None = None
    """Of a case."""
    folded: bool = False
    """Of less use than the rest, so a page shows the title until it is asked for more."""
    kind: Literal["topic"] = field(default="topic", init=False)


Part = (
    Sentence
    | Traceback
    | Entries
    | OutputLines
    | ReferenceSteps
    | Actions
    | LessonLink
    | StagedHints
    | Concepts
    | Topic
)
