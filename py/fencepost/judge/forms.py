"""The forms in which an exercise can be handed in, as what is asked and how a reply is judged."""

from __future__ import annotations

import json
from dataclasses import replace
from typing import Any

from ..model.exercise import Exercise
from ..model.observation import Outcome, read_outcome
from ..model.snippet import RUN_PROGRAM, Snippet, parse_snippet
from ..model.values import ANY, Output, Placeholder, Raises
from ..runner.requests import ARGUMENTS, Run, pack
from .trial import Probe, Trial


class Form:
    """The usual one: the solution is like the reference."""

    def snippet(self, snippet: Snippet) -> Snippet:
        """The input as this solution gets it."""
        return snippet

    def request(self, probe: Probe) -> Run:
        return probe.request

    def result(self, result: Any) -> Any:
        """What this solution would give in place of a result of the reference's kind."""
        return result

    def judge(self, probe: Probe, reply: str) -> Trial:
        return probe.judge(reply)


class ProgramForm(Form):
    """A program in place of the function: the arguments go in typed, and one line comes out."""

    def __init__(self, exercise: Exercise) -> None:
        self._stock = exercise.stock
        self._line = exercise.code.find("reference", "line")

    def snippet(self, snippet: Snippet) -> Snippet:
        if snippet.args is None:
            return snippet
        return parse_snippet(f"{RUN_PROGRAM}({json.dumps(snippet.args)!r})")

    def request(self, probe: Probe) -> Run:
        return typing_request(json.dumps(probe.args))

    def result(self, result: Any) -> Any:
        if type(result) in (Raises, Placeholder):
            return result
        try:
            words = self._line(result).split()
        except Exception:  # a known mistake's result need not have the right shape
            return result
        return [ANY if word == repr(ANY) else word for word in words]

    def judge(self, probe: Probe, reply: str) -> Trial:
        outcome, expected = last_words(reply), self._expected(probe)
        found = probe.rules.difference(expected, outcome.result)
        return Trial(probe, reply, 0, outcome, expected, outcome.result, found)

    def _expected(self, probe: Probe) -> Any:
        recorded = self._stock and self._stock.result(probe.snippet)
        return recorded.line.split() if recorded and recorded.line else self.result(probe.expected)


def typing_request(*lines: str) -> Run:
    return Run(0, False, [f"{RUN_PROGRAM}(*{ARGUMENTS})"], arguments=pack(lines))


def last_words(reply: str) -> Outcome:
    """With the words of its last printed line as the result."""
    outcome = read_outcome(reply)
    if type(outcome.result) is not Output:
        return outcome
    words = "".join(outcome.result.lines[-1:]).split()
    return replace(outcome, result=words, printed=outcome.result.text)
