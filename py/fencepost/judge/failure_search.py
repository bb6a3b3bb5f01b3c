"""Looks for a failing input among generated ones, and reduces it to one worth showing."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, count, islice

from ..model.snippet import Snippet
from .oracle import Oracle
from .session import Calls, Session
from .smaller import shorter
from .trial import Probe, Trial

FIRST_BATCH = 32
BATCH = 256
RECENT_CALLS = 16
SUSPECTS = 160
MAX_SHRINKS = 400
MAX_SHRINK_SIZE = 150_000
"""Of all the inputs that are tried. A long one is dear to run, and too long to read either way."""
SHRINK_BATCH = 6
WRONG_RESULT = 3
SECONDS = 0.5
STEPS = 2_000

FirstFailing = Callable[[Sequence[Probe]], Awaitable[Probe | None]]


@dataclass(frozen=True)
class FailingInput:
    trial: Trial
    earlier: tuple[Probe, ...] = ()
    """The calls without which it passes."""
    unsteady: bool = False
    """The same call gave different results at different times."""
    departs_at: int | None = None


async def shrink(oracle: Oracle, probe: Probe, first_failing: FirstFailing) -> Probe:
    """As small as it can be made with a bounded amount of work."""
    seen, size = {probe.snippet}, 0
    candidates = _starting_at(0, oracle.inputs.smaller(probe.snippet))
    while len(seen) <= MAX_SHRINKS and size <= MAX_SHRINK_SIZE:
        batch = dict(islice((each for each in candidates if each[0] not in seen), SHRINK_BATCH))
        if not batch:
            break
        seen.update(batch)
        size += sum(len(snippet.key) for snippet in batch)
        if found := await first_failing(oracle.probes(batch)):
            probe = found
            candidates = _starting_at(batch[found.snippet], oracle.inputs.smaller(probe.snippet))
    return probe


def _starting_at(start: int, candidates: Iterator[Snippet]) -> Iterator[tuple[Snippet, int]]:
    """Each with its position. The kinds of change before `start` have just failed, so they go last."""
    numbered = zip(candidates, count())
    earlier = list(islice(numbered, start))
    return chain(numbered, earlier)


class FailureSearch:
    def __init__(self, session: Session, examples: Sequence[Trial] = ()) -> None:
        self.session = session
        self.history = list(examples)
        """The calls so far, in order. None of them is a hidden or private case."""
        self.generated: list[Trial] = []
        """Those of them on generated inputs, which are the same for every submission."""
        self._next = 0
        """The first generated input that has not been tried."""
        self._budget = session.budget(SECONDS)
        self._lost: frozenset[str] | None = None
        """The functions that failed cases call, once one has failed."""

    @property
    def has_undecided(self) -> bool:
        return any(trial.undecided for trial in self.history)

    def learn(self, examples: Sequence[Trial]) -> None:
        """What came of the examples in the end."""
        self.history[: len(examples)] = examples

    def focus(self, failed: Sequence[Trial]) -> None:
        """From now on, an input is worth showing only if it is about what those cases call."""
        if failed:
            self._lost = frozenset().union(*(trial.probe.functions for trial in failed))

    def is_in_focus(self, trial: Trial) -> bool:
        own = trial.probe.functions
        if self._lost is None or own <= self._lost:
            return True
        # A generator may never make an input that calls those alone.
        return not self.session.oracle.inputs.are_derived and bool(own & self._lost)

    async def explore(self, stop: int, *, patient: bool = False) -> FailingInput | None:
        """Try generated inputs up to that one, as far as the first batch with a wrong result.

        Only a patient search gives an input more than a first look.
        """
        # A larger --search is owed more time; the default has a little to spare.
        self._budget.seconds += (stop - self._next) / 1_400
        if patient:
            await self._settle()
        size = FIRST_BATCH
        while self._next < stop and not any(map(_was_halted, self.history)):
            start, self._next = self._next, min(self._next + size, stop)
            trials = await self._run(self.session.oracle.generated(start, self._next))
            self.generated += trials
            if patient:
                await self._settle()
            is_stuck = not patient and 2 * sum(t.undecided for t in trials) > len(trials)
            if not trials or is_stuck or any(map(self._is_worth_showing, self.history)):
                break
            size = min(2 * size, BATCH)
        return await self._smallest_failure()

    async def explore_below(self, hidden: Sequence[Trial]) -> FailingInput | None:
        """Shrink hidden cases that failed, until one is no longer like its case."""
        usable = [trial for trial in hidden if self._worth(trial) and not _was_halted(trial)]
        for trial in sorted(usable, key=lambda trial: trial.probe.size)[:3]:
            unshown = FailureSearch(self.session)
            unshown._budget.seconds = SECONDS / 3
            small = (await unshown._shrunk(trial, apart=False)).probe
            self.session.connection.restart()
            if not self.session.oracle.inputs.is_secret(small.snippet):
                await self._run([small])
                return await self._smallest_failure()
        return None

    def _worth(self, trial: Trial) -> int:
        """A wrong result teaches more than a runaway, and that more than a wrong exception."""
        if trial.probe.snippet.test:  # it cannot be made smaller
            return 0
        if not trial.is_wrong or self.session.missing & trial.probe.snippet.needs:
            return 0
        if not self.is_in_focus(trial):
            return 0
        return 1 if trial.refused_in_another_way else 2 if trial.outcome.runaway else WRONG_RESULT

    def _is_worth_showing(self, trial: Trial) -> bool:
        return trial.failed and self._worth(trial) > 1

    async def _run(self, probes: Sequence[Probe]) -> list[Trial]:
        trials = await self.session.look(probes, self._budget, STEPS)
        self.history += trials
        return trials

    async def _run_apart(self, sequences: Sequence[Calls]) -> list[Trial]:
        return await self.session.look_apart(sequences, self._budget, STEPS)

    async def _settle(self) -> None:
        """One input that runs away is enough to show."""
        if self.has_undecided and not any(map(self._is_worth_showing, self.history)):
            budget, shown = self.session.budget(SECONDS + self._budget.each), len(self.history)
            self.history = await self.session.settle(
                self.history, budget, shown=shown, sample=False
            )
            self._budget.seconds -= max(0, SECONDS - budget.seconds)

    async def _smallest_failure(self) -> FailingInput | None:
        failures = [trial for trial in self.history if trial.failed and self._worth(trial)]
        if not failures:
            return None
        found = min(failures, key=lambda trial: (-self._worth(trial), trial.probe.size))
        return FailingInput(found) if _was_halted(found) else await self._reduce(found)

    async def _reduce(self, found: Trial) -> FailingInput:
        if found.probe.request.afresh:  # so no earlier call had a part in it
            return FailingInput(await self._shrunk(found, apart=False))
        alone = await self._alone(found.probe)
        if alone is None or alone.undecided:
            return FailingInput(found)
        if not alone.failed:
            return await self._blame_earlier_calls(found)
        unsteady = repr(alone.actual) != repr(found.actual)
        small = await self._shrunk(alone, apart=unsteady)
        final = await self._alone(small.probe) if small is not alone else alone
        if final is None or not self._worth(final):
            final = alone
        return FailingInput(final, unsteady=unsteady, departs_at=await self._departure(final))

    async def _shrunk(self, trial: Trial, earlier: Sequence[Probe] = (), *, apart: bool) -> Trial:
        smallest, worth = trial, self._worth(trial)

        async def first_failing(probes: Sequence[Probe]) -> Probe | None:
            nonlocal smallest
            if apart:
                trials = await self._run_apart([(*earlier, probe) for probe in probes])
            else:
                trials = await self._run(probes)
            found = next((each for each in trials if self._worth(each) >= worth), None)
            smallest = found or smallest
            return found.probe if found else None

        await shrink(self.session.oracle, trial.probe, first_failing)
        return smallest

    async def _blame_earlier_calls(self, found: Trial) -> FailingInput:
        """One earlier call if any will do; else the fewest of those that really came before."""
        oracle, last = self.session.oracle, found.probe
        position = next(index for index, trial in enumerate(self.history) if trial is found)
        recent = [trial.probe for trial in self.history[:position]][-RECENT_CALLS:]
        singles = dict.fromkeys([last, *reversed(recent), *oracle.generated(0, SUSPECTS)])
        earlier = await self._spoiling([*([probe] for probe in singles), recent], last)
        if earlier is None:
            return FailingInput(found, unsteady=True)
        while fewer := await self._spoiling([kept for kept in shorter(earlier) if kept], last):
            earlier = fewer
        small_last = (await self._shrunk(found, earlier, apart=True)).probe

        async def first_spoiling(probes: Sequence[Probe]) -> Probe | None:
            calls = await self._spoiling([[probe, *earlier[1:]] for probe in probes], small_last)
            return calls[0] if calls else None

        small = (await shrink(oracle, earlier[0], first_spoiling), *earlier[1:])
        sequences = [(small_last,), (*small, small_last), (*earlier, last)]
        trials = await self._run_apart(sequences)
        if [trial.failed for trial in trials[:2]] == [False, True]:
            return FailingInput(trials[1], small, unsteady=True)
        return FailingInput(trials[2] if trials[2:] else found, tuple(earlier), unsteady=True)

    async def _spoiling(self, suspects: list[list[Probe]], last: Probe) -> list[Probe] | None:
        """The first series of calls after which `last` fails."""
        for start in range(0, len(suspects), RECENT_CALLS):
            batch = suspects[start : start + RECENT_CALLS]
            trials = await self._run_apart([(*calls, last) for calls in batch])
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
        trials = await self.session.look(prefixes, self._budget, STEPS)
        first = next((each.probe.args for each in trials if self._worth(each)), args)
        return len((first or args)[name]) - 1

    async def _alone(self, probe: Probe) -> Trial | None:
        trials = await self._run_apart([(probe,)])
        return trials[0] if trials else None


def _was_halted(trial: Trial) -> bool:
    """Calling it again would spend seconds to learn nothing."""
    return trial.outcome.runaway not in (None, "steps", "endless")
