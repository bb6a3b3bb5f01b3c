"""The judge's result. Everything in it may be shown, unless it was made with `reveal`."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from ..blocks import Part, Table
from ..text import Text
from .exercise import Tier
from .snippet import Args

MAX_SCORE = 100
Status = Literal["passed", "failed", "error"]
CaseState = Literal["passed", "failed", "runaway", "not_run"]
TestState = Literal[
    "sound", "fails", "too_narrow", "runaway", "unsteady", "ruled_out", "pries", "skipped"
]
"""too_narrow: it passes on the reference, and fails on another right solution."""


@dataclass(frozen=True)
class Finding:
    """One thing to tell the learner."""

    kind: str
    message: Text
    line: int | None = None
    """In the learner's source, counted from 1."""
    traceback: str = ""
    """The learner's frames alone."""
    file: str = ""
    """The one that `line` is in, for a solution of several."""


@dataclass(frozen=True)
class Printed:
    text: str = ""
    notice: Text | None = None
    """Present when the runner cut the text."""


@dataclass(frozen=True)
class Comparison:
    """One input that may be shown, with the right result and the learner's."""

    passed: bool
    call: str
    """As Python, for reading; cut when long. For a teacher's own test, its source."""
    code: str
    """Python that repeats it, whole. Its last line is the one that `expected` is about."""
    data: str
    """For the data pane: the arguments as JSON, a program's typed lines, or else `code`."""
    expected: str
    actual: str
    printed: Printed
    """Beside the result. Empty where printing is the result."""
    finding: Finding | None
    parts: tuple[Part, ...]
    """The input and both results, as every format draws them."""
    test: str = field(default="", kw_only=True)
    """The name of a teacher's own test, whose message `actual` then is."""


@dataclass(frozen=True)
class Counterexample(Comparison):
    args: Args | None
    """None unless the exercise's cases are JSON."""
    sentence: Text
    steps: Table | None
    """The reference's steps."""
    departs_at: int | None
    """The first row of `steps`, counted from 0, where the learner's result differs."""
    earlier_calls: tuple[str, ...]
    """Calls that must come first, when the fault is state kept between calls."""


@dataclass(frozen=True)
class CaseResult:
    name: str
    """The author's name for it. It may give the input away, so show learners `label`."""
    label: Text
    tier: Tier
    concept: str
    passed: bool
    state: CaseState
    comparison: Comparison | None
    """Examples only, and only those that ran."""


@dataclass(frozen=True)
class Count:
    passed: int
    total: int


@dataclass(frozen=True)
class ConceptResult:
    id: str
    title: Text
    weight: int
    examples: Count
    hidden: Count
    """Hidden and private together."""
    points: float
    max_points: float


@dataclass(frozen=True)
class Advice:
    concept: str | None
    """The lesson's anchor; None when the lesson has no section on it."""
    concept_title: Text | None
    """That section's heading."""
    mistake_title: Text | None
    hints: tuple[Text, ...]
    """To open one at a time: what to try, where to look, the rule."""


@dataclass(frozen=True)
class TestResult:
    """One of a learner's own tests."""

    name: Text
    state: TestState
    caught: tuple[str, ...]
    """The ids of wrong solutions, which are the names of the report's cases."""
    first_to_catch: tuple[Text, ...]
    """The titles of those that no earlier test catches."""


@dataclass(frozen=True)
class Report:
    status: Status
    score: int
    max_score: int
    summary: Text
    """The one most useful thing."""
    line: int | None
    """The line of the learner's source that the summary is about."""
    file: str
    """The one that `line` is in, for a solution of several."""
    findings: tuple[Finding, ...]
    """Further explanations, most useful first. One of them may be the summary."""
    mistake: str | None
    advice: Advice | None
    counterexample: Counterexample | None
    examples: Count
    hidden: Count
    searched: int
    """How many generated inputs were tried."""
    concepts: tuple[ConceptResult, ...]
    cases: tuple[CaseResult, ...]
    printed: Printed
    """While the file loaded."""
    tests: tuple[TestResult, ...] | None = None
    """None unless the learner's task is to write tests."""
