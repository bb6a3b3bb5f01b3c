"""Looks for a failing input among generated ones, and reduces it to one worth showing."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from .oracle import Probe
from .session import Budget, Session
from .shrink import shrink
from .smaller import shorter
from .trial import Trial

FIRST_BATCH = 32
BATCH = 256
RECENT_CALLS = 16
SUSPECTS = 160


@dataclass(frozen=True)
class Witness:
    trial: Trial
    earlier: tuple[Probe, ...] = ()
    """The calls without which it passes."""
    unsteady: bool = False
    """The same call gave different answers at different times."""
    departs_at: int | None = None


def gravity(trial: Trial) -> int:
    """A wrong answer teaches more than a runaway, and that more than a wrong exception type."""
    if not trial.failed:
        return 0
    return 1 if trial.refused_in_another_way else 2 if trial.outcome.runaway else 3


@dataclass
class Search:
    session: Session
    history: list[Trial]
    """The calls so far, in order. None of them is a hidden or private case."""
    budget: Budget = field(default_factory=lambda: Budget(seconds=3, runaways=1))
    tried: int = 0

    async def explore(self, start: int, stop: int) -> Witness | None:
        """Try that stretch of generated inputs, as far as the first batch with a wrong answer."""
        # A larger --search is owed more time; the default has about one second to spare.
        self.budget.seconds += (stop - start) / 200
        size = FIRST_BATCH
        while start < stop and not any(trial.outcome.runaway for trial in self.history):
            probes = self.session.oracle.generated(start, min(start + size, stop))
            trials = await self.session.run(probes, self.budget)
            self.history += trials
            self.tried += len(trials)
            if not trials or any(gravity(trial) == 3 for trial in self.history):
                break
            start, size = start + size, min(2 * size, BATCH)
        failures = [trial for trial in self.history if trial.failed]
        if not failures:
            return None
        return await self._reduce(min(failures, key=lambda t: (-gravity(t), len(t.probe.text))))

    async def _reduce(self, found: Trial) -> Witness:
        # Calling a runaway again would spend seconds to learn nothing.
        alone = None if found.outcome.runaway else await self._alone(found.probe)
        if alone is None:
            return Witness(found)
        if not alone.failed:
            return await self._blame_earlier_calls(found)
        unsteady = repr(alone.outcome.answer) != repr(found.outcome.answer)
        probe = await self._shrunk(alone, apart=unsteady)
        final = await self._alone(probe) if probe is not alone.probe else alone
        if final is None or not final.failed:
            final = alone
        return Witness(final, unsteady=unsteady, departs_at=await self._departure(final))

    async def _shrunk(self, trial: Trial, earlier: Sequence[Probe] = (), *, apart: bool) -> Probe:
        async def first_failing(probes: Sequence[Probe]) -> Probe | None:
            if apart:
                trials = await self.session.run_apart([(*earlier, p) for p in probes], self.budget)
            else:
                trials = await self.session.run(probes, self.budget)
                self.history += trials
            return next((t.probe for t in trials if gravity(t) >= gravity(trial)), None)

        return await shrink(self.session.oracle, trial.probe, first_failing)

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
        small_last = await self._shrunk(found, earlier, apart=True)

        async def first_spoiling(probes: Sequence[Probe]) -> Probe | None:
            calls = await self._spoiling([[probe, *earlier[1:]] for probe in probes], small_last)
            return calls[0] if calls else None

        small = (await shrink(oracle, earlier[0], first_spoiling), *earlier[1:])
        pair = await self.session.run_apart([(small_last,), (*small, small_last)], self.budget)
        if [trial.failed for trial in pair] == [False, True]:
            return Witness(pair[1], small, unsteady=True)
        return Witness(found, tuple(earlier), unsteady=True)

    async def _spoiling(self, suspects: list[list[Probe]], last: Probe) -> list[Probe] | None:
        """The first series of calls after which `last` fails."""
        for start in range(0, len(suspects), RECENT_CALLS):
            batch = suspects[start : start + RECENT_CALLS]
            trials = await self.session.run_apart([(*calls, last) for calls in batch], self.budget)
            for calls, trial in zip(batch, trials, strict=False):
                if trial.failed:
                    return calls
        return None

    async def _departure(self, trial: Trial) -> int | None:
        """The first item after which the result is wrong."""
        oracle, args = self.session.oracle, trial.probe.args
        name = oracle.exercise.stepwise
        if not name or not args[name]:
            return None
        prefixes = [oracle.probe(args | {name: args[name][:n]}) for n in range(1, len(args[name]))]
        trials = await self.session.run(prefixes, self.budget)
        return next((index for index, t in enumerate(trials) if t.failed), len(prefixes))

    async def _alone(self, probe: Probe) -> Trial | None:
        trials = await self.session.run_apart([(probe,)], self.budget)
        return trials[0] if trials else None
