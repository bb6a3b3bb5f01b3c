"""Makes a failing input as small as it can be, within a bounded number of calls."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Sequence
from itertools import islice

from ..problems import InputError
from .oracle import Oracle, Probe
from .smaller import simpler

MAX_CALLS = 400
BATCH = 6

FirstFailing = Callable[[Sequence[Probe]], Awaitable[Probe | None]]


async def shrink(oracle: Oracle, probe: Probe, first_failing: FirstFailing) -> Probe:
    seen = {probe.text}
    candidates = _candidates(oracle, probe, seen)
    while len(seen) <= MAX_CALLS and (batch := list(islice(candidates, BATCH))):
        if found := await first_failing(batch):
            probe = found
            candidates = _candidates(oracle, probe, seen)
    return probe


def _candidates(oracle: Oracle, probe: Probe, seen: set[str]) -> Iterator[Probe]:
    """Only valid inputs may be shown, and only the exercise knows which those are."""
    code = oracle.exercise.code
    smaller, valid = code.hook("generator", "smaller"), code.hook("generator", "valid")
    if not (smaller or valid):
        return
    for args in smaller(**probe.args) if smaller else simpler(probe.args):
        if valid and not valid(**args):
            continue
        try:
            candidate = oracle.probe(args)
        except InputError:  # an input that the reference cannot take proves nothing
            continue
        if candidate.text not in seen:
            seen.add(candidate.text)
            yield candidate
