"""Finds out which of a learner's tests are sound, and which wrong solutions each one catches.

A catch needs no trust in the tests where inputs are plain calls: the judge repeats the test's
calls by itself, and one of them must tell the wrong solution from the reference.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from ..judge.oracle import DERIVED_STEPS
from ..judge.runaways import TIMES_THE_REFERENCE
from ..judge.trial import Probe
from ..model.report import TestState
from ..runner.requests import MAX_TESTS
from ..text import Text
from .inputs import OUTSIDE_THE_CONTRACT, plain_call, probe_of, why_ruled_out
from .lineup import Lineup, Wrong, exposing
from .runs import STEPS, Round, RunOfTests, Runs

MAX_CALLS = 5_000
"""That the judge repeats, for the whole file."""
REPEATS = 2
RIGHT_RUNS = 6


@dataclass(eq=False)
class Test:
    name: str
    ran: RunOfTests
    """On the reference, or else on the right solution that it fails on."""
    state: TestState = "sound"
    why: Text | None = None
    probes: list[Probe] = field(default_factory=list)
    """Its own calls."""
    catches: list[Wrong] = field(default_factory=list)


class Examination:
    def __init__(self, lineup: Lineup, source: str, runs: Runs) -> None:
        self.lineup, self._runs = lineup, runs
        self.loading = RunOfTests()
        self.tests: list[Test] = []
        self._order = Random(source + lineup.rights[0])
        """The same file gets the same marks, but cannot foresee when a right solution comes."""
        self._calls_left = MAX_CALLS

    @property
    def sound(self) -> list[Test]:
        return [test for test in self.tests if test.state == "sound"]

    def first_to_catch(self) -> dict[Wrong, Test]:
        return {wrong: test for test in reversed(self.sound) for wrong in test.catches}

    async def run(self) -> None:
        """Raises Unfinished."""
        reference = self.lineup.rights[0]
        [listed] = await self._runs.of([Round(reference, [""])], notes=True)
        self.loading = listed[""]
        if self.loading.state != "passed" or len(self.loading.tests) > MAX_TESTS:
            return
        [first] = await self._rounds([Round(reference, self.loading.tests)], notes=True)
        self.tests = [Test(name, ran) for name, ran in first.items()]
        for test in self.tests:
            self._look_at(test)
        await self._try_the_others()
        while self.first_to_catch() and not await self._catches_repeat():
            pass

    def _look_at(self, test: Test) -> None:
        ran, oracle = test.ran, self.lineup.oracle
        test.probes, test.why = self._inputs(ran.calls)
        if oracle.exercise.stock and (ran.escaped or not ran.calls):  # the stand-in cannot say
            test.ran = ran = replace(ran, state="skipped")
        elif not all(map(oracle.may_raise, ran.escaped)):
            test.why = test.why or OUTSIDE_THE_CONTRACT
        states: dict[TestState, object] = {
            "pries": ran.pried or self.loading.pried,
            "runaway": ran.state == "runaway",
            "ruled_out": test.why,
            "fails": ran.failed,
            "skipped": ran.state != "passed",
        }
        test.state = next((state for state, holds in states.items() if holds), "sound")

    def _inputs(self, calls: Sequence[str]) -> tuple[list[Probe], Text | None]:
        """The valid ones, and why the first of the others is not."""
        oracle, probes, reasons = self.lineup.oracle, [], []
        calls = calls[: self._calls_left]
        self._calls_left -= len(calls)
        for call in filter(None, (plain_call(oracle.exercise, code) for code in calls)):
            if why := why_ruled_out(oracle.exercise, call):
                reasons.append(why)
            elif self.lineup.is_plain and not oracle.exercise.stock:
                probe = probe_of(oracle, call)
                probes += [probe] if probe else []
                reasons += [] if probe else [OUTSIDE_THE_CONTRACT]
        return probes, next(iter(reasons), None)

    async def _try_the_others(self) -> None:
        lineup, sound = self.lineup, self.sound
        trials: list[tuple[Wrong | str, Sequence[Test]]] = [*self._chances(sound)]
        trials += [(right, sound) for right in lineup.rights[1:]]
        self._order.shuffle(trials)
        for solution, test, ran in await self._results(trials):
            if isinstance(solution, Wrong):
                test.catches += [solution] * ran.failed
            elif ran.failed:
                test.state, test.ran = "too_narrow", ran
            if ran.pried:
                test.state = "pries"

    def _chances(self, tests: Sequence[Test]) -> Iterator[tuple[Wrong, Sequence[Test]]]:
        """For each wrong solution, the tests whose inputs can expose it."""
        if not self.lineup.is_plain:
            yield from ((wrong, tests) for wrong in self.lineup.wrongs)
            return
        shared, _ = self._inputs(self.loading.calls)
        probes = [*shared, *(probe for test in tests for probe in test.probes)]
        for wrong in self.lineup.wrongs:
            exposed = set(exposing(self.lineup.oracle, wrong.program.source, probes))
            yield wrong, [test for test in tests if exposed.intersection((*shared, *test.probes))]

    async def _catches_repeat(self) -> bool:
        """Luck, a count of runs, and a memory of the first results all fail here.

        In a new interpreter, each test meets a wrong solution first, and then any in any order.
        """
        first = self.first_to_catch()
        scoring = [test for test in self.sound if test in first.values()]
        groups = [[test] for test in scoring] if self.lineup.is_plain else [scoring]
        opening = {test: wrong for wrong, test in first.items()}
        trials: list[tuple[Wrong | str, Sequence[Test]]] = [
            *[(wrong, self._with_earlier([test])) for wrong, test in first.items()] * REPEATS,
            *[(self.lineup.rights[0], self._with_earlier(each)) for each in groups] * RIGHT_RUNS,
        ]
        self._order.shuffle(trials)
        self._runs.connection.restart()
        await self._results([(opening[test], [test]) for test in scoring])
        for solution, test, ran in await self._results(trials):
            if ran.pried or ran.failed != (solution in test.catches):
                test.state = "unsteady"
        return all(test.state == "sound" for test in scoring)

    def _with_earlier(self, tests: Sequence[Test]) -> Sequence[Test]:
        """Tests of objects and files may build on those before them."""
        sound = self.sound
        return tests if self.lineup.is_plain else sound[: sound.index(tests[-1]) + 1]

    async def _results(
        self, trials: Sequence[tuple[Wrong | str, Sequence[Test]]]
    ) -> list[tuple[Wrong | str, Test, RunOfTests]]:
        # One limit for all, or it would tell the right solutions from the wrong ones.
        most = max([self.loading.steps, *(test.ran.steps for test in self.sound)])
        steps = min(STEPS, DERIVED_STEPS + TIMES_THE_REFERENCE * most)
        rounds = [
            Round(each.code if isinstance(each, Wrong) else each, [t.name for t in tests], steps)
            for each, tests in trials
        ]
        results = zip(trials, await self._rounds(rounds), strict=True)
        return [(each, test, ran[test.name]) for (each, tests), ran in results for test in tests]

    async def _rounds(
        self, rounds: Sequence[Round], notes: bool = False
    ) -> list[dict[str, RunOfTests]]:
        return await self._runs.of(rounds, share_fixtures=not self.lineup.is_plain, notes=notes)
