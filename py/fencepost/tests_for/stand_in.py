"""What a learner's tests run on where the answer is secret: the results that the site holds anyway."""

from __future__ import annotations

from ..judge.oracle import Oracle
from ..model.values import parts, show
from .inputs import plain_call

_PLAIN = (type(None), bool, int, float, str, list, tuple, dict)
_SOURCE = """
from math import inf, nan
from unittest import SkipTest

def _from_results(name):
    def function(*arguments, **named):
        if named or (key := repr([name, *arguments])) not in _RESULTS:
            raise SkipTest
        return eval(_RESULTS[key])
    return function

def __getattr__(name):
    raise AttributeError(name) if name.startswith("_") else SkipTest
"""


def stand_in(oracle: Oracle) -> str:
    """A module that skips the test on any other input."""
    exercise, results = oracle.exercise, {}
    for probe in (*(probe for _, probe in oracle.cases), *oracle.generated(0, oracle.search)):
        call, outcome = plain_call(exercise, probe.snippet.code), probe.observation[-1]
        is_all = not (outcome.printed or outcome.written or outcome.result is None)
        if (
            call
            and is_all
            and not call.named
            and all(type(p) in _PLAIN for p in parts(outcome.result))
        ):
            results[repr([call.function, *call.arguments])] = show(outcome.result)
    functions = (f"{name} = _from_results({name!r})" for name in exercise.subjects)
    return "\n".join([_SOURCE, f"_RESULTS = {results!r}", *functions])
