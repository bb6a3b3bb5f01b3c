"""What an exercise is. Plain data, so it can cross to a worker."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal

from ..text import Lang, Text
from .code import Code

Args = dict[str, Any]
"""One call's arguments by parameter name: JSON values, in the function's order."""
Tier = Literal["example", "hidden", "private"]
TIERS: tuple[Tier, ...] = ("example", "hidden", "private")


@dataclass(frozen=True)
class Concept:
    id: str
    """Also the anchor of the lesson section that teaches it."""
    title: Text
    weight: int = 1
    rule: Text | None = None


@dataclass(frozen=True)
class Case:
    name: str
    tier: Tier
    concept: str
    args: Args
    stated: Mapping[str, Any] = field(default_factory=dict)
    """What the author expects, if stated: {"expected": value} or {"raises": "ValueError"}."""


Patch = tuple[tuple[str, str], ...]
"""(old, new) replacements in the reference's source; each `old` occurs exactly once."""


@dataclass(frozen=True)
class Mistake:
    id: str
    concept: str
    title: Text
    look: Text
    rule: Text
    variants: tuple[Patch, ...]


@dataclass(frozen=True)
class Exercise:
    id: str
    title: Text
    function: str
    parameters: tuple[str, ...]
    sources: Mapping[str, str]
    """Python files by stem: starter and reference; optionally generator, inputs and views."""
    lessons: Mapping[Lang, str]
    concepts: tuple[Concept, ...]
    cases: tuple[Case, ...]
    """Examples, then hidden, then private."""
    mistakes: tuple[Mistake, ...] = ()
    declares_concepts: bool = False
    """If not, the concepts are whatever the cases name."""
    returns: tuple[str, ...] = ()
    """Names for the parts of the result, when it is a tuple."""
    raises: tuple[str, ...] = ()
    """Built-in exceptions that are answers under the contract, not crashes."""
    missing_is_zero: bool = False
    stepwise: str | None = None
    """The list parameter that is taken item by item."""

    @cached_property
    def code(self) -> Code:
        return Code(self.id, self.sources)

    def cases_of(self, *tiers: Tier) -> tuple[Case, ...]:
        return tuple(case for case in self.cases if case.tier in tiers)

    def place_of(self, case: Case) -> Text:
        return Text.same(f"{self.id}/cases/{case.tier}.json ({case.name})")

    def public(self) -> Exercise:
        """The exercise as it would be with no private case: all that a site may hold."""
        cases = self.cases_of("example", "hidden")
        used = {case.concept for case in cases} | {mistake.concept for mistake in self.mistakes}
        concepts = tuple(concept for concept in self.concepts if concept.id in used)
        return replace(self, cases=cases, concepts=concepts)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "code"}
