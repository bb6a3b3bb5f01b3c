"""One submission's time in its runner: loading it, a first look at inputs, and the full time."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from ..model.observation import HALTS, Loaded, Outcome, read_outcome
from ..model.protocol import Runner
from ..model.solution import Solution, Source
from ..runner.requests import UNCOUNTED
from .connection import NO_END, Budget, Connection, Job
from .forms import Form, ProgramForm, last_words, typing_request
from .loading import FIRST_STEPS, Loader
from .oracle import Oracle
from .requests import load_request, scan_requests
from .runaways import SMALL, Fate, first_look_steps, next_to_try
from .trial import Probe, Trial

CASE_STEPS = 10_000
_NOT_LOOKED_AT = (Outcome(runaway="steps"),)
_NOT_DEFINED = (Outcome(),)

Calls = Sequence[Probe]
"""Calls in a row on a newly loaded file, of which the last is judged."""


class Session:
    def __init__(
        self, oracle: Oracle, source: Source, runner: Runner, *, fresh: bool = True
    ) -> None:
        """`fresh` is as for a `Connection`."""
        self.oracle, self.solution = oracle, Solution.of(source)
        self.connection = Connection(runner, oracle.setup, fresh=fresh)
        self.load_request = load_request(oracle.exercise, self.solution, FIRST_STEPS)
        self.loaded = Loaded()
        self.form = Form()
        self.missing: frozenset[str] = frozenset()
        """What the cases need and the file does not define."""
        self._load_seconds = 0.0
        self._halting: set[frozenset[str]] = set()
        """The functions on which a first look has ended the interpreter."""
        self._settled: dict[Probe, Trial] = {}

    @property
    def source(self) -> str:
        return self.solution.text

    @property
    def stopped(self) -> bool:
        return self.connection.stopped

    @property
    def as_program(self) -> bool:
        return isinstance(self.form, ProgramForm)

    def budget(self, seconds: float = NO_END) -> Budget:
        """A case loads the file again, and that is not charged to its limit."""
        return Budget(self.oracle.exercise.seconds + self._load_seconds, seconds)

    async def forbidden_uses(self) -> tuple[tuple[int, str, str], ...]:
        """Each line, name and file. Ask before loading, so that no learner code can have a say."""
        scans = scan_requests(self.oracle.exercise, self.solution)
        jobs = [Job(None, [scan]) for scan in scans.values()]
        replies = await self.connection.send(jobs, self.budget())
        outcomes = (read_outcome(reply) for [reply] in replies)
        return tuple(
            (use.line, use.function, file)
            for file, outcome in zip(scans, outcomes, strict=False)
            for use in (() if outcome.raised else outcome.frames)
        )

    async def load(self) -> bool:
        """Whether there is something to grade. If not, `loaded` says why."""
        exercise = self.oracle.exercise
        attempt = await Loader(self.connection, exercise.seconds).load(self.load_request)
        self.load_request, self.loaded, self._load_seconds = attempt
        if self.loaded.failed or self.stopped:
            return False
        if exercise.has_program_form and not self.loaded.found and await self._works_as_program():
            self.form = ProgramForm(exercise)
            return True
        self.missing = frozenset(exercise.subjects) - set(self.loaded.found)
        return (
            bool(self.loaded.found)
            or exercise.is_program
            or exercise.has_kept_tests
            or not exercise.subjects
        )

    async def look(
        self, probes: Sequence[Probe], budget: Budget, steps: int = CASE_STEPS
    ) -> list[Trial]:
        """A first look at each, one after another. Fewer trials than probes: the budget ran out."""
        return await self._look([(probe,) for probe in probes], budget, steps, apart=False)

    async def look_apart(
        self, sequences: Sequence[Calls], budget: Budget, steps: int = CASE_STEPS
    ) -> list[Trial]:
        return await self._look(sequences, budget, steps, apart=True)

    async def settle(
        self, trials: Sequence[Trial], budget: Budget, *, shown: int, sample: bool = True
    ) -> list[Trial]:
        """With the full time for those that were cut off, as far as the rule gives it.

        The first `shown` may be shown, so they run in no interpreter that has seen the others.
        """
        trials = [self._settled.get(t.probe, t) if t.undecided else t for t in trials]
        knows_secrets = shown < len(trials)
        for numbers in _by_function(trials, self.oracle):
            fates = [_fate(trials[number]) for number in numbers]
            while turn := next_to_try(fates, sample=sample):
                position, share = turn
                number = numbers[position]
                if number < shown and knows_secrets:
                    self.connection.restart()
                knows_secrets = number >= shown
                if not (trial := await self._uncounted(trials[number], budget, share)):
                    return trials
                if share < 1 and trial.outcome.runaway == "time":
                    fates[position] = "late"
                else:
                    trials[number] = self._settled[trial.probe] = trial
                    fates[position] = _fate(trial)
        return trials

    async def _look(
        self, sequences: Sequence[Calls], budget: Budget, steps: int, apart: bool
    ) -> list[Trial]:
        """Once a function has ended the interpreter, its other inputs wait for `settle`."""
        trials: list[Trial] = []
        while (rest := sequences[len(trials) :]) and budget.is_open and not self.stopped:
            trials += await self._look_until_halt(rest, budget, steps, apart)
        return trials

    async def _look_until_halt(
        self, sequences: Sequence[Calls], budget: Budget, steps: int, apart: bool
    ) -> list[Trial]:
        wanted = [calls for calls in sequences if calls[-1].functions not in self._halting]
        budget.halts = 1
        jobs = [self._job(calls, steps, apart) for calls in wanted]
        replies = deque(await self.connection.send(jobs, budget))
        halted = None if budget.halts else wanted[len(replies) - 1][-1]
        budget.halts = NO_END
        trials = []
        for *_, probe in sequences:
            if probe.functions in self._halting:
                trials.append(probe.compare(_NOT_LOOKED_AT))
            elif replies:
                trials.append(self._trial(probe, replies.popleft()[-1]))
            else:
                break
        if halted:
            self._halting.add(halted.functions)
        return trials

    def _job(self, calls: Calls, steps: int, apart: bool) -> Job:
        seconds = self.oracle.exercise.seconds
        requests = [
            self.form.request(probe)._replace(steps=first_look_steps(steps, probe.steps, seconds))
            for probe in calls
        ]
        if apart:
            requests[0] = requests[0]._replace(afresh=True)
        return Job(self.load_request, requests)

    async def _uncounted(self, first: Trial, budget: Budget, share: float) -> Trial | None:
        request = self.form.request(first.probe)._replace(steps=UNCOUNTED)
        own = replace(budget, each=budget.each * share)
        reply = await self.connection.reply(Job(self.load_request, [request]), own)
        budget.seconds = own.seconds
        if reply is None:
            return None
        again = self._trial(first.probe, reply)
        if again.outcome.runaway in (*HALTS, "steps"):
            # The first look has the place and the prints, which a halt loses.
            why = "time" if again.undecided else again.outcome.runaway
            return replace(first, outcome=replace(first.outcome, runaway=why))
        return again

    def _trial(self, probe: Probe, reply: str) -> Trial:
        if self.missing and self.missing & probe.snippet.needs:
            # Even where a built-in of that name would answer in the learner's place.
            return probe.compare(_NOT_DEFINED)
        return self.form.judge(probe, reply)

    async def _works_as_program(self) -> bool:
        """It prints a line, and not the one that it prints with nothing typed."""
        typed = self.oracle.exercise.typed_while_loading
        fed = await self._last_words(CASE_STEPS, typed)
        if fed.runaway == "steps":
            fed = await self._last_words(UNCOUNTED, typed)
        unfed = await self._last_words(CASE_STEPS)
        if fed.raised and not self.loaded.skipped:
            self.loaded = replace(self.loaded, outcome=fed)
        return type(fed.result) is list and fed.result not in ([], unfed.result)

    async def _last_words(self, steps: int, *typed: str) -> Outcome:
        job = Job(self.load_request, [typing_request(*typed)._replace(steps=steps)])
        return last_words(await self.connection.reply(job, self.budget()) or "")


def _by_function(trials: Sequence[Trial], oracle: Oracle) -> list[list[int]]:
    """The positions of those that did not finish, smallest first. Kept tests go by concept."""
    concepts = {probe: case.concept for case, probe in oracle.cases if case.snippet.test}
    unfinished = [n for n, trial in enumerate(trials) if _fate(trial) != "finished"]
    groups: dict[object, list[int]] = {}
    for number in sorted(unfinished, key=lambda number: _size(trials[number].probe)):
        probe = trials[number].probe
        groups.setdefault(concepts.get(probe, probe.functions), []).append(number)
    return list(groups.values())


def _size(probe: Probe) -> int:
    """Small inputs are alike, so an example comes first among them: it can be shown."""
    return max(SMALL, probe.snippet.magnitude, probe.steps)


def _fate(trial: Trial) -> Fate:
    if trial.undecided:
        return "waiting"
    return "ran away" if trial.outcome.runaway in (*HALTS, "output") else "finished"
