"""The things that can be shown: what an exercise's views return, and what feedback is made of.

Three places draw them, and know no exercise: the page, `block_text.py` and the class report.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from .problems import Problem
from .text import Lang, Text

Tone = Literal["plain", "good", "warn", "bad", "muted"]
Cell = str | Text
"""Numbers are text by now, so that the page cannot round them."""


@dataclass(frozen=True)
class Span:
    text: str
    differs: bool = False


@dataclass(frozen=True)
class ScreenLine:
    """One line of a program's screen."""

    spans: Sequence[Span]
    typed: str | None = None
    """What was typed at its end."""
    remark: Text | None = None
    """What the screen itself would not show, such as the exit status."""


@dataclass(frozen=True)
class Line:
    """The contract's own output."""

    text: str
    screen: Sequence[ScreenLine] = ()
    """For a program, what a page shows in place of `text`."""
    kind: str = field(default="line", init=False)


@dataclass(frozen=True)
class Note:
    title: Text
    text: Text
    tone: Tone = "plain"
    kind: str = field(default="note", init=False)


@dataclass(frozen=True)
class Row:
    cells: Sequence[Cell]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Flag:
    """Points at one row, counted from 0."""

    row: int
    text: Text


@dataclass(frozen=True)
class Table:
    title: Text
    columns: Sequence[Cell]
    rows: Sequence[Row]
    flag: Flag | None = None
    kind: Literal["table"] = field(default="table", init=False)


@dataclass(frozen=True)
class Mark:
    label: Cell
    tone: Tone = "plain"


@dataclass(frozen=True)
class GridRow:
    label: str
    outcome: Mark
    marks: Sequence[Mark]


@dataclass(frozen=True)
class Grid:
    """Rows of numbered marks, each with an outcome."""

    title: Text
    columns: tuple[Cell, Cell, Cell]
    """Headings of the label, the outcome and the marks."""
    rows: Sequence[GridRow]
    kind: str = field(default="grid", init=False)


@dataclass(frozen=True)
class Series:
    name: Cell
    values: Sequence[int]
    """The value before the first step, then after each."""
    limit: int | None = None
    refused: int | None = None
    """Where one more step would have taken it."""


@dataclass(frozen=True)
class Chart:
    title: Text
    series: Sequence[Series]
    stop: int | None = None
    """The step, counted from 1, at which the run stopped."""
    kind: str = field(default="chart", init=False)


@dataclass(frozen=True)
class Rate:
    label: Text
    count: int
    total: int
    detail: Text

    @property
    def percent(self) -> str:
        """With one decimal, or as many more as keep it from passing for 0% or 100%."""
        if not self.total:
            return ""
        share, decimals = 100 * self.count / self.total, 1
        while share not in (0, 100) and round(share, decimals) in (0, 100):
            decimals += 1
        return f"{share:.{decimals}f}%"


@dataclass(frozen=True)
class Rates:
    rates: Sequence[Rate]
    kind: str = field(default="rates", init=False)


@dataclass(frozen=True)
class Sentence:
    text: Text
    line: int | None = None
    """The line of the learner's source that it is about. A page links to it."""
    file: str = ""
    """The one that `line` is in, for a solution of several."""
    kind: Literal["sentence"] = field(default="sentence", init=False)

    @property
    def written(self) -> Text:
        """With its line in words, where there can be no link."""
        if self.line is None or f"line {self.line}" in self.text.en.lower():
            return self.text
        return at_line(self.text, self.line, self.file)


@dataclass(frozen=True)
class Detail:
    """Raw text, such as a traceback, that is folded under its title."""

    title: Text
    text: str
    kind: Literal["detail"] = field(default="detail", init=False)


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
    expected: ScreenLine | None
    actual: ScreenLine | None
    differs: bool


@dataclass(frozen=True)
class OutputLines:
    """Two outputs side by side, with the lines that they share lined up."""

    labels: tuple[Text, Text]
    pairs: Sequence[LinePair]
    kind: Literal["output-lines"] = field(default="output-lines", init=False)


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

    @property
    def written(self) -> Text:
        en, ko = self.title.en, self.title.ko
        return Text(f"In the lesson, see “{en}”.", f"수업의 ‘{ko}’ 부분을 참고하세요.")


@dataclass(frozen=True)
class Hints:
    """To read one at a time."""

    hints: Sequence[Text]
    kind: Literal["hints"] = field(default="hints", init=False)


@dataclass(frozen=True)
class ConceptMarks:
    """A mark for each hidden case of one concept."""

    concept: LessonLink
    marks: Sequence[Mark]
    tally: str
    kind: Literal["concept-marks"] = field(default="concept-marks", init=False)


@dataclass(frozen=True)
class Topic:
    role: Literal[
        "findings",
        "advice",
        "counterexample",
        "scores",
        "examples",
        "case",
        "hidden-cases",
        "printed",
        "tests",
    ]
    title: Text | None
    parts: Sequence[Part]
    aside: Text | None = None
    """A few words beside the title."""
    tone: Tone | None = None
    """How a case went."""
    folded: bool = False
    """Of less use than the rest, so a page shows the title until it is asked for more."""
    kind: Literal["topic"] = field(default="topic", init=False)

    @property
    def heading(self) -> Text:
        aside = self.aside and Text(f"({self.aside.en})", f"({self.aside.ko})")
        return Text.join([self.title, aside])


Block = Line | Note | Detail | Table | Grid | Chart | Rates
"""What a view may hold."""
Part = (
    Sentence
    | Detail
    | Entries
    | OutputLines
    | Table
    | Actions
    | LessonLink
    | Hints
    | ConceptMarks
    | Topic
)
"""What a topic of feedback may hold."""


@dataclass(frozen=True)
class View:
    """All there is to show about one input."""

    blocks: Sequence[Block]
    json: Any = None
    """What `fencepost run --json` prints."""
    problems: Sequence[Problem] = ()
    """How the input breaks the contract. `fencepost run` prints them and exits with status 2."""


T = TypeVar("T")


class Lazy(Sequence[T]):
    """Makes each item when it is asked for, so that a long table costs only the rows on show."""

    def __init__(self, length: int, make: Callable[[int], T]) -> None:
        self.length = length
        self.make = make

    def __len__(self) -> int:
        return self.length

    def __iter__(self) -> Iterator[T]:
        return map(self.make, range(self.length))

    def __getitem__(self, index: Any) -> Any:
        chosen = range(self.length)[index]
        return self.make(chosen) if isinstance(chosen, int) else list(map(self.make, chosen))


def at_line(message: Text, line: int, file: str = "") -> Text:
    if file:
        return Text.join([Text(f"{file}, line {line}:", f"{file} {line}번째 줄:"), message])
    return Text.join([Text(f"Line {line}:", f"{line}번째 줄:"), message])


def worded(cells: Iterable[Cell], lang: Lang) -> list[str]:
    return [cell if isinstance(cell, str) else cell[lang] for cell in cells]


def visible(value: object) -> str:
    """Text as it is; as Python writes it if it is no text, or has characters that do not show."""
    plain = isinstance(value, str) and value.isprintable() and value == value.strip()
    return str(value) if plain else repr(value)
