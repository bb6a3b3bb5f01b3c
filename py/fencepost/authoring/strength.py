"""How strong the cases are: which mutants of the reference they catch, and what would catch the rest."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from random import Random

from ..edits.mutants import mutants_of
from ..judge.failure_search import shrink
from ..judge.oracle import Oracle
from ..judge.trial import Probe
from ..judge.versions import OutOfTime, Versions
from ..model.mutant import Mutant
from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..text import Text

SEARCHED_INPUTS = 500
BATCH = 50
SHARE_FOR_CASES = 0.7
"""Of the time. The rest is kept for the mutants that pass every case."""

Progress = Callable[[Text], None]


@dataclass
class Strength:
    caught: list[Mutant] = field(default_factory=list)
    survivors: dict[Snippet, list[Mutant]] = field(default_factory=dict)
    """Those that pass every case, by a small input on which they differ from the reference."""
    alike: list[Mutant] = field(default_factory=list)
    """Those that pass every case and every input that was searched."""
    untried: list[Mutant] = field(default_factory=list)
    searched: int = 0
    search_was_cut: bool = False


async def measure_strength(
    oracle: Oracle, runner: Runner, deadline: float, progress: Progress
) -> Strength:
    """The deadline is in processor time, so that a busy machine gets as far as an idle one."""
    found = Strength(untried=mutants_of(oracle.exercise))
    # If time runs out, what was tried is then a fair sample of the whole file.
    Random(0).shuffle(found.untried)
    now = time.process_time()
    # The deadline is looked at between mutants. The versions' own count ends a single slow one.
    versions = Versions(oracle, runner, seconds=(deadline - now) / 3)
    with suppress(OutOfTime):
        await _try_cases(versions, found, now + SHARE_FOR_CASES * (deadline - now), progress)
    try:
        await _search(versions, found, deadline, progress)
    except OutOfTime:
        found.search_was_cut = True
    for mutants in (found.alike, *found.survivors.values()):
        mutants.sort(key=lambda mutant: (mutant.file, mutant.start))
    return found


async def _try_cases(
    versions: Versions, found: Strength, deadline: float, progress: Progress
) -> None:
    exercise = versions.oracle.exercise
    cases = sorted((probe for _, probe in versions.oracle.cases), key=lambda probe: probe.steps)
    total = len(found.untried)
    while found.untried and time.process_time() < deadline:
        done = total - len(found.untried)
        progress(Text(f"mutants tried: {done} of {total}", f"변이 {total}개 중 {done}개 실행"))
        is_caught = await versions.first_failing(exercise.mutated(found.untried[-1]), cases)
        (found.caught if is_caught else found.alike).append(found.untried.pop())


async def _search(versions: Versions, found: Strength, deadline: float, progress: Progress) -> None:
    oracle = versions.oracle
    suggested: list[Probe] = []
    for start in range(0, SEARCHED_INPUTS, BATCH):
        if not found.alike:
            return
        probes: Sequence[Probe] | None = None
        for mutant in list(found.alike):
            if time.process_time() > deadline:
                raise OutOfTime
            left, tried = len(found.alike), found.searched
            progress(
                Text(
                    f"mutants that pass every case: {left}; other inputs tried: {tried}",
                    f"모든 케이스를 통과한 변이 {left}개, 다른 입력 {tried}개 실행",
                )
            )
            probes = oracle.generated(start, start + BATCH) if probes is None else probes
            source = oracle.exercise.mutated(mutant)
            first_failing = partial(versions.first_failing, source)
            # An input that is suggested already comes first, so that fewer cases are needed.
            if probe := await first_failing([*suggested, *probes]):
                if probe not in suggested:
                    suggested.append(probe := await shrink(oracle, probe, first_failing))
                found.alike.remove(mutant)
                found.survivors.setdefault(probe.snippet, []).append(mutant)
        found.searched += len(probes or ())
