"""An input with what is expected of it, and one run of it, judged."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ..model.observation import CRASH, Observation, Outcome, WrittenFile, read_observation
from ..model.snippet import Args, Snippet
from ..model.values import Output, Placeholder, Raises
from ..runner.requests import Run
from .rules import Difference, Rules


@dataclass(frozen=True)
class Expected:
    """Of one line."""

    result: Any
    printed: Output | None = None
    """None where printing is free."""
    checker: Callable[[Any], bool] | None = None

    def accepts(self, result: Any, rules: Rules) -> bool:
        return self.difference(result, rules) is None

    def difference(self, result: Any, rules: Rules) -> Difference | None:
        if self.checker is None or type(result) in (Raises, Placeholder):
            return rules.difference(self.result, result)
        return None if self.checker(result) else Difference((), self.result, result)


@dataclass(eq=False)
class Probe:
    """A valid input, with what the reference does on it."""

    snippet: Snippet
    reply: str
    observation: Observation
    wanted: tuple[Expected, ...]
    rules: Rules
    steps: int
    request: Run
    mistaken: dict[object, str] = field(default_factory=dict)
    """The replies of known mistakes, as far as they have been asked."""

    @property
    def args(self) -> Args | None:
        return self.snippet.args

    @property
    def expected(self) -> Any:
        """The last line's result."""
        return self.wanted[-1].result

    @property
    def written(self) -> Mapping[str, WrittenFile]:
        return self.observation[-1].written

    @property
    def size(self) -> int:
        return len(self.snippet.key)

    @cached_property
    def functions(self) -> frozenset[str]:
        """The functions and methods that it calls. A kept test stands for itself."""
        if self.snippet.test:
            called = (call.lines[0].subject for call in self.snippet.sample_calls)
            return frozenset([self.snippet.test, *called])
        return frozenset(
            call.callee for line in self.snippet.split_files()[1].lines for call in line.calls
        )

    def judge(self, reply: str) -> Trial:
        if reply == self.reply:
            return self._passed
        return self.compare(read_observation(reply), reply)

    def compare(self, observation: Observation, reply: str = "") -> Trial:
        for number, wanted in enumerate(self.wanted):
            outcome = observation[number] if number < len(observation) else CRASH
            expected, actual = wanted.result, outcome.result
            found = wanted.difference(actual, self.rules)
            finished = not outcome.runaway and (not found or not outcome.raised)
            if wanted.printed and finished and (not found or expected is None):
                printed = Output(outcome.printed)
                if misprinted := self.rules.difference(wanted.printed, printed):
                    expected, actual, found = wanted.printed, printed, misprinted
            if found:
                return Trial(self, reply, number, outcome, expected, actual, found)
        return self._miswritten(outcome, reply) or self._passing(outcome, reply)

    def _miswritten(self, outcome: Outcome, reply: str) -> Trial | None:
        """A new file that the reference does not write is the learner's own business."""
        changed = (path for path, file in outcome.written.items() if file.was_given)
        for path in sorted({*self.written, *changed}):
            wanted, got = self.written.get(path), outcome.written.get(path)
            expected, actual = (Output(file.text if file else "") for file in (wanted, got))
            if wanted and got and wanted.fingerprint == got.fingerprint:
                continue
            are_whole = wanted and got and all(f.exists and not f.is_cut for f in (wanted, got))
            if not (are_whole and self.rules.output.alike(expected, actual)):
                found, last = Difference((), expected, actual), len(self.wanted) - 1
                return Trial(self, reply, last, outcome, expected, actual, found, path)
        return None

    @cached_property
    def _passed(self) -> Trial:
        return self._passing(self.observation[-1], self.reply)

    def _passing(self, outcome: Outcome, reply: str) -> Trial:
        last = self.wanted[-1]
        shown = last.result, outcome.result
        if last.result is None and last.printed:
            shown = last.printed, Output(outcome.printed)
        return Trial(self, reply, len(self.wanted) - 1, outcome, *shown, None)


@dataclass(frozen=True, eq=False)
class Trial:
    probe: Probe
    reply: str
    at: int
    """The first line that went wrong, or else the last. What follows is about that line."""
    outcome: Outcome
    expected: Any
    actual: Any
    difference: Difference | None
    file: str = ""
    """The written file that differs, if that is what went wrong."""

    @property
    def failed(self) -> bool:
        return self.difference is not None

    @property
    def undecided(self) -> bool:
        """It was cut off early, and may only be slow."""
        return self.outcome.runaway == "steps"

    @property
    def is_wrong(self) -> bool:
        """It failed, and neither our haste nor the browser is to blame."""
        return self.failed and self.outcome.runaway not in ("steps", "unable")

    @property
    def refused_in_another_way(self) -> bool:
        """It raised where it should, but not the contract's exception."""
        return self.failed and type(self.expected) is Raises and bool(self.outcome.raised)
