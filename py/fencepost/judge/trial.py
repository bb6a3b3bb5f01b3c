"""One call, judged."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..model.report import CaseResult
from .answers import Difference, Raises
from .oracle import Oracle, Probe, Variant
from .outcome import Outcome, parse_reply

SHORT_REPLY = 300


@dataclass(frozen=True)
class Trial:
    probe: Probe
    expected: Any
    outcome: Outcome
    difference: Difference | None
    agreement: dict[Variant, bool] = field(default_factory=dict, compare=False)
    """Which known mistakes answer alike, as far as that has been asked."""
    results: dict[tuple[int, bool], CaseResult] = field(default_factory=dict, compare=False)
    """By the case's position and `reveal`. One trial may serve a whole class."""

    @property
    def failed(self) -> bool:
        return self.difference is not None

    @property
    def refused_in_another_way(self) -> bool:
        """It raised where it should, but not the contract's exception."""
        return self.failed and type(self.expected) is Raises and bool(self.outcome.raised)


def judged(oracle: Oracle, probe: Probe, reply: str) -> Trial:
    """Much of a class gives the very same short reply, right or wrong, which is judged once."""
    return (_remembered if len(reply) < SHORT_REPLY else _judged)(oracle, probe, reply)


def _judged(oracle: Oracle, probe: Probe, reply: str) -> Trial:
    outcome = parse_reply(reply)
    return Trial(probe, probe.expected, outcome, oracle.difference(probe.expected, outcome.answer))


_remembered = lru_cache(8_000)(_judged)
