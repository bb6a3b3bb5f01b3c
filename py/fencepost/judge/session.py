"""One submission's conversation with its runner: loading, calls, budgets and restarts.

A call first runs on a small count of steps. Only one that needs more gets the host's full time, so
an endless loop costs that time once, and a slow solution still passes.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..model.observation import Loaded, Outcome, read_loaded, read_outcome
from ..model.protocol import Runner, RunnerFault
from .oracle import Oracle
from .program_form import last_words, program_request, program_trial
from .requests import UNCOUNTED, load_request, runaway_reply, watch_request
from .trial import Probe, Trial

SECONDS_PER_CALL = 1.5
LOAD_STEPS = 100_000
MAX_COUNTED_STEPS = 300_000
TIMES_THE_REFERENCE = 50
LARGEST_TRIED_AGAIN = 2
"""Of the calls in a batch that are cut off in a function known to run away: they may be only slow."""
RUNAWAY_HALTS = ("time", "memory", "crash")

Calls = Sequence[Probe]
"""Calls in a row, of which the last is judged."""


@dataclass
class Budget:
    seconds: float
    runaways: int
    """How many more calls may have to be killed."""
    seconds_per_call: float = SECONDS_PER_CALL
    steps: int = 10_000
    """What a call gets at first, beside its share for the reference's work."""
    patient: bool = True
    """Whether a call that needs more is given the full time, or is left undecided."""

    @property
    def open(self) -> bool:
        return self.seconds > 0 and self.runaways > 0

    def steps_for(self, probe: Probe) -> int:
        return min(self.steps + TIMES_THE_REFERENCE * probe.steps, MAX_COUNTED_STEPS)


class Session:
    def __init__(self, oracle: Oracle, source: str, runner: Runner, *, fresh: bool = True) -> None:
        """Without `fresh`, it goes on in the runner's interpreter, with all that has been sent there."""
        self.oracle = oracle
        self.source = source.removeprefix("\ufeff")
        self.loaded = Loaded()
        self.missing: frozenset[str] = frozenset()
        """What the cases need and the file does not define."""
        self.as_program = False
        self.stopped = False
        self._runner = runner
        self._alive = not fresh
        self._counted = True
        self._slow = False
        """Whether a call has finished that needed the full time."""
        self._endless: dict[str, str] = {}
        """The functions that ran away with the full time, and in which way."""
        self.load_request = load_request(oracle.exercise, self.source, LOAD_STEPS)

    async def load(self) -> bool:
        """Whether there is something to grade. If not, `loaded` says why."""
        exercise = self.oracle.exercise
        self.loaded = read_loaded(await self._alone(self.load_request))
        if any(p.outcome.runaway == "steps" and not p.keyboard for p in self.loaded.skipped):
            await self._load_in_full_time()
        if self.loaded.failed or self.stopped:
            return False
        if exercise.has_program_form and not self.loaded.found:
            self.as_program = await self._works_as_program()
        if not self.as_program:
            self.missing = frozenset(exercise.subjects) - set(self.loaded.found)
        return bool(self.loaded.found or self.as_program or exercise.is_program)

    async def forbidden_uses(self) -> tuple[tuple[int, str], ...]:
        """Each line and name. Ask before loading, so that no learner code can have a say."""
        exercise = self.oracle.exercise
        if not exercise.forbidden:
            return ()
        request = ["scan", self.source, exercise.forbidden, exercise.is_program]
        outcome = read_outcome(await self._alone(json.dumps(request)))
        return () if outcome.raised else outcome.frames

    def restart(self) -> None:
        """Go on in an interpreter that has seen nothing."""
        self._alive = False

    async def run(self, probes: Sequence[Probe], budget: Budget) -> list[Trial]:
        """One after another. Fewer trials than probes: the budget ran out."""
        return await self._trials([(probe,) for probe in probes], budget, afresh=False)

    async def run_apart(self, sequences: Sequence[Calls], budget: Budget) -> list[Trial]:
        """Each sequence on a newly loaded file."""
        return await self._trials(sequences, budget, afresh=True)

    def is_endless(self, trial: Trial) -> bool:
        """Whether it ran away in a function that a small count of steps is enough to stop."""
        return bool(trial.outcome.runaway) and _called(trial) in self._endless

    async def _trials(
        self, all_calls: Sequence[Calls], budget: Budget, afresh: bool
    ) -> list[Trial]:
        scripts = [self._script(calls, budget, afresh) for calls in all_calls]
        replies = await self._replies(scripts, budget)
        trials = [self._trial(c[-1], reply) for c, reply in zip(all_calls, replies, strict=False)]
        cut_off = [number for number, trial in enumerate(trials) if trial.undecided]
        # Smallest first, so that slow code gets the inputs that it can finish.
        cut_off.sort(key=lambda number: (trials[number].probe.steps, trials[number].probe.size))
        for number in cut_off:
            trial, large = trials[number], number in cut_off[-LARGEST_TRIED_AGAIN:]
            worth_it = large or _is_heavy(trial.probe) or not self.is_endless(trial)
            tries = self._further_tries(trial, all_calls[number], budget, afresh)
            trials[number] = await self._decided(trial, tries if worth_it else (), budget)
        return trials

    def _script(self, calls: Calls, budget: Budget | None, afresh: bool) -> list[str]:
        script = []
        for probe in calls:
            counted = budget and (self._counted or not budget.patient)
            steps = budget.steps_for(probe) if budget and counted else UNCOUNTED
            if self.as_program:
                script.append(program_request(probe, steps))
            else:
                script.append(probe.request(steps, afresh=afresh and not script))
        return script

    def _trial(self, probe: Probe, reply: str) -> Trial:
        if self.as_program:
            return program_trial(self.oracle.exercise, probe, reply)
        if self.missing and self.missing & probe.snippet.needs:
            # Even where a built-in of that name would answer in the learner's place.
            return probe.compare((Outcome(),))
        return probe.judge(reply)

    async def _decided(self, trial: Trial, tries: Iterable[list[str]], budget: Budget) -> Trial:
        called, again = _called(trial), trial
        for script in tries if budget.patient else ():
            if again.undecided and (replies := await self._replies([script], budget)):
                again = self._trial(trial.probe, replies[0])
        if not again.outcome.runaway:
            self._slow = True
            return again
        if not again.undecided:
            floods = again.outcome.runaway == "time" and again.outcome.cut
            self._endless[called] = "output" if floods else again.outcome.runaway
        if called not in self._endless or (again.undecided and _is_heavy(trial.probe)):
            return trial
        # The first run has the place and the prints, which a killed one loses.
        return replace(trial, outcome=replace(trial.outcome, runaway=self._endless[called]))

    def _further_tries(
        self, trial: Trial, calls: Calls, budget: Budget, afresh: bool
    ) -> Iterator[list[str]]:
        """A proof that it is endless; then the full time, unless its function has wasted that."""
        if not self._slow:
            yield list(map(watch_request, self._script(calls, budget, afresh)))
        wasted = _called(trial) in self._endless and not _is_heavy(trial.probe)
        yield self._script(
            calls, replace(budget, steps=MAX_COUNTED_STEPS) if wasted else None, afresh
        )

    async def _load_in_full_time(self) -> None:
        request = load_request(self.oracle.exercise, self.source, UNCOUNTED)
        self.restart()
        loaded = read_loaded(await self._alone(request))
        if not loaded.failed:
            self.loaded, self.load_request, self._counted = loaded, request, False

    async def _works_as_program(self) -> bool:
        """It prints a line, and not the one that it prints with nothing typed."""
        budget = Budget(2 * SECONDS_PER_CALL, runaways=1)
        requests = [
            program_request(self.oracle.cases[0][1], UNCOUNTED),
            program_request(None, 5000),
        ]
        fed, *unfed = map(last_words, await self._replies([[r] for r in requests], budget) or [""])
        if fed.raised and not self.loaded.skipped:
            self.loaded = replace(self.loaded, outcome=fed)
        printed = type(fed.result) is list and fed.result
        return bool(printed and unfed and unfed[0].result != fed.result)

    async def _alone(self, request: str) -> str:
        """A request that needs no file to be loaded."""
        budget = Budget(2 * SECONDS_PER_CALL, runaways=1)
        return "".join(await self._replies([[request]], budget, loading=True))

    async def _replies(
        self, scripts: list[list[str]], budget: Budget, *, loading: bool = False
    ) -> list[str]:
        """The reply to each script's last request."""
        texts: list[str] = []
        while len(texts) < len(scripts) and budget.open and not self.stopped:
            pending = scripts[len(texts) :]
            setup = [] if self._alive or loading else [self.load_request]
            requests = [*setup, *(request for script in pending for request in script)]
            replies = await self._runner.ask(
                requests, fresh=not self._alive, each=budget.seconds_per_call, total=budget.seconds
            )
            if replies.halt is None and len(replies.texts) != len(requests):
                raise RunnerFault("The runner left requests unanswered.")
            end = len(setup)
            for script in pending:
                end += len(script)
                if end <= len(replies.texts):
                    texts.append(replies.texts[end - 1])
            budget.seconds -= replies.seconds
            self._alive = replies.halt is None
            self.stopped = replies.halt == "stopped"
            if replies.halt in RUNAWAY_HALTS:
                texts.append(runaway_reply(replies.halt))
                budget.runaways -= 1
            elif replies.halt:
                budget.seconds = 0
        return texts[: len(scripts)]


def _is_heavy(probe: Probe) -> bool:
    return TIMES_THE_REFERENCE * probe.steps > MAX_COUNTED_STEPS


def _called(trial: Trial) -> str:
    return trial.outcome.frames[0][1] if trial.outcome.frames else ""
