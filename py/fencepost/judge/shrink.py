"""Makes a failing input as small as it can be, within a bounded number of calls."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from ..model.exercise import Args
from ..problems import InputError
from .oracle import Oracle, Probe
from .smaller import simpler

MAX_CALLS = 400
BATCH = 6

FirstFailing = Callable[[Sequence[Probe]], Awaitable[Probe | None]]


Smaller = Callable[[Args], Iterable[Args]]


async def shrink(
    oracle: Oracle, probe: Probe, first_failing: FirstFailing, smaller: Smaller | None = None
) -> Probe:
    smaller = smaller or partial(_exercise_smaller, oracle)
    seen = {probe.text}
    candidates = _candidates(oracle, smaller(probe.args), seen)
    while len(seen) <= MAX_CALLS and (batch := list(islice(candidates, BATCH))):
        if found := await first_failing(batch):
            probe = found
            candidates = _candidates(oracle, smaller(probe.args), seen)
    return probe


def _exercise_smaller(oracle: Oracle, args: Args) -> Iterable[Args]:
    """Only valid inputs may be shown, and only the exercise knows which those are."""
    code = oracle.exercise.code
    smaller, valid = code.hook("generator", "smaller"), code.hook("generator", "valid")
    candidates = smaller(**args) if smaller else simpler(args) if valid else ()
    return (candidate for candidate in candidates if not valid or valid(**candidate))


def _candidates(oracle: Oracle, inputs: Iterable[Args], seen: set[str]) -> Iterator[Probe]:
    for args in inputs:
        try:
            candidate = oracle.probe(args)
        except InputError:  # an input that the reference cannot take proves nothing
            continue
        if candidate.text not in seen:
            seen.add(candidate.text)
            yield candidate
