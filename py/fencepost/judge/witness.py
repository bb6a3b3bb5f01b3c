"""Looks for a failing input among generated ones, and reduces it to one worth showing."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from .oracle import Oracle
from .session import Budget, Session
from .smaller import shorter
from .trial import Probe, Trial

FIRST_BATCH = 32
BATCH = 256
RECENT_CALLS = 16
SUSPECTS = 160
MAX_SHRINKS = 400
SHRINK_BATCH = 6
WRONG_RESULT = 3

FirstFailing = Callable[[Sequence[Probe]], Awaitable[Probe | None]]


@dataclass(frozen=True)
class Witness:
    trial: Trial
    earlier: tuple[Probe, ...] = ()
    """The calls without which it passes."""
    unsteady: bool = False
    """The same call gave different results at different times."""
    departs_at: int | None = None


async def shrink(oracle: Oracle, probe: Probe, first_failing: FirstFailing) -> Probe:
    """As small as it can be made, within a bounded number of calls."""
    seen = {probe.snippet}
    candidates = oracle.inputs.smaller(probe.snippet)
    while len(seen) <= MAX_SHRINKS:
        batch = list(islice((each for each in candidates if each not in seen), SHRINK_BATCH))
        if not batch:
            break
        seen.update(batch)
        if found := await first_failing(oracle.probes(batch)):
            probe = found
            candidates = oracle.inputs.smaller(probe.snippet)
    return probe


class Search:
    def __init__(self, session: Session, examples: Sequence[Trial] = ()) -> None:
        self.session = session
        self.history = list(examples)
        """The calls so far, in order. None of them is a hidden or private case."""
        self.tried = 0
        graded = session.oracle.exercise.graded_search
        self._budget = Budget(seconds=3, runaways=2, steps=2_000, patient=graded)

    async def explore(self, start: int, stop: int) -> Witness | None:
        """Try that stretch of generated inputs, as far as the first batch with a wrong result."""
        # A larger --search is owed more time; the default has about one second to spare.
        self._budget.seconds += (stop - start) / 200
        size = FIRST_BATCH
        while start < stop and not any(map(self._was_killed, self.history)):
            probes = self.session.oracle.generated(start, min(start + size, stop))
            self.tried += len(trials := await self._run(probes))
            if not trials or any(self._is_worth_showing(trial) for trial in self.history):
                break
            start, size = start + size, min(2 * size, BATCH)
        return await self._smallest_failure()

    async def explore_below(self, hidden: Sequence[Trial]) -> Witness | None:
        """Shrink hidden cases that failed, until one is no longer like its case."""
        usable = [t for t in hidden if self._worth(t) and not self._was_killed(t)]
        for trial in sorted(usable, key=lambda trial: trial.probe.size)[:3]:
            unshown = Search(self.session)
            unshown._budget = replace(self._budget, seconds=1, patient=False)
            small = (await unshown._shrunk(trial, apart=False)).probe
            self.session.restart()
            if not self.session.oracle.inputs.is_secret(small.snippet):
                await self._run([small])
                return await self._smallest_failure()
        return None

    def _worth(self, trial: Trial) -> int:
        """A wrong result teaches more than a runaway, and that more than a wrong exception."""
        if not trial.failed or trial.undecided or self.session.missing & trial.probe.snippet.needs:
            return 0
        return 1 if trial.refused_in_another_way else 2 if trial.outcome.runaway else WRONG_RESULT

    def _is_worth_showing(self, trial: Trial) -> bool:
        return trial.failed and self._worth(trial) > 1

    def _was_killed(self, trial: Trial) -> bool:
        """Calling it again would spend seconds to learn nothing."""
        stopped = trial.outcome.runaway and not trial.undecided
        return bool(stopped) and not self.session.is_endless(trial)

    async def _run(self, probes: Sequence[Probe]) -> list[Trial]:
        trials = await self.session.run(probes, self._budget)
        self.history += trials
        return trials

    async def _smallest_failure(self) -> Witness | None:
        failures = [trial for trial in self.history if trial.failed and self._worth(trial)]
        if not failures:
            return None
        found = min(failures, key=lambda trial: (-self._worth(trial), trial.probe.size))
        if self._was_killed(found):
            return Witness(found)
        patient, self._budget.patient = self._budget.patient, False
        try:
            return await self._reduce(found)
        finally:
            self._budget.patient = patient

    async def _reduce(self, found: Trial) -> Witness:
        if found.probe.args is None:  # it started afresh, so no earlier call had a part in it
            return Witness(await self._shrunk(found, apart=False))
        alone = await self._alone(found.probe)
        if alone is None or alone.undecided:
            return Witness(found)
        if not alone.failed:
            return await self._blame_earlier_calls(found)
        unsteady = repr(alone.actual) != repr(found.actual)
        small = await self._shrunk(alone, apart=unsteady)
        final = await self._alone(small.probe) if small is not alone else alone
        if final is None or not self._worth(final):
            final = alone
        return Witness(final, unsteady=unsteady, departs_at=await self._departure(final))

    async def _shrunk(self, trial: Trial, earlier: Sequence[Probe] = (), *, apart: bool) -> Trial:
        smallest, worth = trial, self._worth(trial)

        async def first_failing(probes: Sequence[Probe]) -> Probe | None:
            nonlocal smallest
            if apart:
                trials = await self.session.run_apart([(*earlier, p) for p in probes], self._budget)
            else:
                trials = await self._run(probes)
            found = next((each for each in trials if self._worth(each) >= worth), None)
            smallest = found or smallest
            return found.probe if found else None

        await shrink(self.session.oracle, trial.probe, first_failing)
        return smallest

    async def _blame_earlier_calls(self, found: Trial) -> Witness:
        """One earlier call if any will do; else the fewest of those that really came before."""
        oracle, last = self.session.oracle, found.probe
        position = next(index for index, trial in enumerate(self.history) if trial is found)
        recent = [trial.probe for trial in self.history[:position]][-RECENT_CALLS:]
        singles = dict.fromkeys([last, *reversed(recent), *oracle.generated(0, SUSPECTS)])
        earlier = await self._spoiling([*([probe] for probe in singles), recent], last)
        if earlier is None:
            return Witness(found, unsteady=True)
        while fewer := await self._spoiling([kept for kept in shorter(earlier) if kept], last):
            earlier = fewer
        small_last = (await self._shrunk(found, earlier, apart=True)).probe

        async def first_spoiling(probes: Sequence[Probe]) -> Probe | None:
            calls = await self._spoiling([[probe, *earlier[1:]] for probe in probes], small_last)
            return calls[0] if calls else None

        small = (await shrink(oracle, earlier[0], first_spoiling), *earlier[1:])
        sequences = [(small_last,), (*small, small_last), (*earlier, last)]
        trials = await self.session.run_apart(sequences, self._budget)
        if [trial.failed for trial in trials[:2]] == [False, True]:
            return Witness(trials[1], small, unsteady=True)
        return Witness(trials[2] if trials[2:] else found, tuple(earlier), unsteady=True)

    async def _spoiling(self, suspects: list[list[Probe]], last: Probe) -> list[Probe] | None:
        """The first series of calls after which `last` fails."""
        for start in range(0, len(suspects), RECENT_CALLS):
            batch = suspects[start : start + RECENT_CALLS]
            trials = await self.session.run_apart([(*calls, last) for calls in batch], self._budget)
            for calls, trial in zip(batch, trials, strict=False):
                if self._worth(trial):
                    return calls
        return None

    async def _departure(self, trial: Trial) -> int | None:
        """The first item after which the result is wrong."""
        oracle, args = self.session.oracle, trial.probe.args
        name = oracle.exercise.stepwise
        if not name or not args or not args[name]:
            return None
        starts = [args | {name: args[name][:count]} for count in range(1, len(args[name]))]
        prefixes = oracle.probes(map(oracle.exercise.call, starts))
        trials = await self.session.run(prefixes, self._budget)
        first = next((each.probe.args for each in trials if self._worth(each)), args)
        return len((first or args)[name]) - 1

    async def _alone(self, probe: Probe) -> Trial | None:
        trials = await self.session.run_apart([(probe,)], self._budget)
        return trials[0] if trials else None
