"""Finds out which of a learner's tests are sound, and which wrong solutions each one catches.

The tests share an interpreter with the solution, so nothing that comes from there is trusted. The
judge repeats a test's calls by itself, and one of them must tell the wrong solution from the
reference. While the answer is secret, all words come from another run, on a stand-in.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from random import Random

from ..judge.oracle import DERIVED_STEPS
from ..judge.runaways import TIMES_THE_REFERENCE
from ..judge.trial import Probe
from ..model.report import TestState
from ..text import Text
from .inputs import OUTSIDE_THE_CONTRACT, plain_call, why_ruled_out
from .lineup import Lineup, Wrong, exposing
from .runs import STEPS, Round, RunOfTests, Runs, Unfinished
from .stand_in import on_a_stand_in

MAX_CALLS = 5_000
"""That the judge repeats, for the whole file."""
REPEATS = 2
RIGHT_RUNS = 6
SHOWN_FAULTS = 5

Meeting = tuple[Wrong | str, Sequence["Test"]]
"""A wrong solution or a right one's code, and the tests to run on it."""


@dataclass(eq=False)
class Test:
    name: str
    """Empty if it may not be shown."""
    ran: RunOfTests
    """On the reference, or else on the right solution that it fails on."""
    state: TestState = "sound"
    why: Text | None = None
    probes: list[Probe] = field(default_factory=list)
    """Its own calls."""
    fails_on: list[Wrong] = field(default_factory=list)
    catches: list[Wrong] = field(default_factory=list)
    """Those of them that its inputs can expose."""


class Examination:
    def __init__(self, lineup: Lineup, source: str, runs: Runs) -> None:
        self.lineup, self._runs = lineup, runs
        self.loading = RunOfTests()
        self.tests: list[Test] = []
        self._order = Random(source + "".join(lineup.rights[:1]))
        """The same file gets the same marks, but cannot foresee when a right solution comes."""
        self._calls_left = MAX_CALLS

    @property
    def sound(self) -> list[Test]:
        return [test for test in self.tests if test.state == "sound"]

    @property
    def shown_faults(self) -> list[Test]:
        faults = [test for test in self.tests if test.state not in ("sound", "skipped")]
        return faults[:SHOWN_FAULTS]

    def first_to_catch(self) -> dict[Wrong, Test]:
        return {wrong: test for test in reversed(self.sound) for wrong in test.catches}

    async def run(self) -> None:
        """Raises Unfinished."""
        lineup = self.lineup
        if not lineup.rights:
            self._look_at(*await on_a_stand_in(lineup, self._runs))
            return
        self._look_at(*await self._runs.first(lineup.rights[0], share_fixtures=not lineup.is_plain))
        if self.tests:
            await self._try_the_others()
        while self.first_to_catch() and not await self._catches_repeat():
            pass
        if not lineup.oracle.exercise.publish_answer:
            await self._keep_the_secret()

    def _look_at(self, loading: RunOfTests, first: Mapping[str, RunOfTests]) -> None:
        self.loading, self.tests = loading, [Test(name, ran) for name, ran in first.items()]
        for test, ran in zip(self.tests, first.values(), strict=True):
            test.probes, test.why = self._inputs(ran.calls)
            if not all(map(self.lineup.oracle.may_raise, ran.escaped)):
                test.why = test.why or OUTSIDE_THE_CONTRACT
            states: dict[TestState, object] = {
                "pries": ran.pried or loading.pried,
                "runaway": ran.state == "runaway",
                "ruled_out": test.why,
                "fails": ran.failed,
                "skipped": ran.state != "passed",
            }
            test.state = next((state for state, holds in states.items() if holds), "sound")

    def _inputs(self, codes: Sequence[str]) -> tuple[list[Probe], Text | None]:
        """The valid ones, and why the first of the others is not."""
        lineup, probes, reasons = self.lineup, [], []
        codes = codes[: self._calls_left]
        self._calls_left -= len(codes)
        for call in filter(None, (plain_call(code, lineup.callees) for code in codes)):
            if why := why_ruled_out(lineup.oracle.exercise, call):
                reasons.append(why)
            elif lineup.rights and lineup.can_repeat_calls:
                if probe := lineup.probe_of(call):
                    probes.append(probe)
                elif lineup.is_plain:
                    reasons.append(OUTSIDE_THE_CONTRACT)
        return probes, next(iter(reasons), None)

    async def _keep_the_secret(self) -> None:
        """Leaves only the names and words that the tests also give on a stand-in."""
        loading, again = RunOfTests(), dict[str, RunOfTests]()
        with suppress(Unfinished):
            faults = [test.name for test in self.shown_faults]
            loading, again = await on_a_stand_in(self.lineup, self._runs, faults)
        self.loading = self.loading.as_confirmed_by(loading)
        self._calls_left = MAX_CALLS
        places = {name: place for place, name in enumerate(loading.tests)}
        self.tests.sort(key=lambda test: places.get(test.name, len(places)))
        for test in self.tests:
            clean = again.get(test.name, RunOfTests())
            probes, why = self._inputs(clean.calls)
            test.why = why if test.state == "ruled_out" else None
            test.probes = probes if test.ran.fails_like(clean) else []
            test.ran = test.ran.as_confirmed_by(clean)
            test.name = test.name if test.name in places else ""

    async def _try_the_others(self) -> None:
        lineup, sound = self.lineup, self.sound
        chances = dict(self._chances(sound))
        meetings: list[Meeting] = [
            *((wrong, self._with_earlier(able)) for wrong, able in chances.items() if able),
            *((right, sound) for right in lineup.rights[1:]),
        ]
        self._order.shuffle(meetings)
        for solution, test, ran in await self._results(meetings):
            if ran.failed and isinstance(solution, Wrong):
                test.fails_on.append(solution)
                test.catches += [solution] if test in chances[solution] else []
            elif ran.failed:
                test.state, test.ran = "too_narrow", ran
            if ran.pried:
                test.state = "pries"

    def _chances(self, tests: Sequence[Test]) -> Iterator[tuple[Wrong, list[Test]]]:
        """For each wrong solution, the tests whose inputs can expose it."""
        lineup = self.lineup
        if not lineup.can_repeat_calls:
            yield from ((wrong, [*tests]) for wrong in lineup.wrongs)
            return
        shared, _ = self._inputs(self.loading.calls)
        probes = [*shared, *(probe for test in tests for probe in test.probes)]
        for wrong in lineup.wrongs:
            exposed = set(exposing(lineup.oracle, wrong.program.source, probes))
            able = [test for test in tests if exposed.intersection((*shared, *test.probes))]
            if able and not lineup.is_plain:  # a later test may look at what an earlier one did
                able = [*tests[tests.index(able[0]) :]]
            yield wrong, able

    async def _catches_repeat(self) -> bool:
        """Luck, a count of runs, and a memory of the first results all fail here.

        In a new interpreter, each test meets a wrong solution first, and then any in any order.
        """
        first = self.first_to_catch()
        scoring = [test for test in self.sound if test in first.values()]
        groups = [[test] for test in scoring] if self.lineup.is_plain else [scoring]
        opening = {test: wrong for wrong, test in first.items()}
        meetings: list[Meeting] = [
            *[(wrong, self._with_earlier([test])) for wrong, test in first.items()] * REPEATS,
            *[(self.lineup.rights[0], self._with_earlier(each)) for each in groups] * RIGHT_RUNS,
        ]
        self._order.shuffle(meetings)
        self._runs.connection.restart()
        await self._results([(opening[test], [test]) for test in scoring])
        for solution, test, ran in await self._results(meetings):
            if ran.pried or ran.failed != (solution in test.fails_on):
                test.state = "unsteady"
        return all(test.state == "sound" for test in scoring)

    def _with_earlier(self, tests: Sequence[Test]) -> Sequence[Test]:
        """Tests of objects and files may build on those before them."""
        sound = self.sound
        return tests if self.lineup.is_plain else sound[: sound.index(tests[-1]) + 1]

    async def _results(
        self, meetings: Sequence[Meeting]
    ) -> list[tuple[Wrong | str, Test, RunOfTests]]:
        # One limit for all, or it would tell the right solutions from the wrong ones.
        most = max([self.loading.steps, *(test.ran.steps for test in self.sound)])
        steps = min(STEPS, DERIVED_STEPS + TIMES_THE_REFERENCE * most)
        rounds = [
            Round(each.code if isinstance(each, Wrong) else each, [t.name for t in tests], steps)
            for each, tests in meetings
        ]
        replies = await self._runs.of(rounds, share_fixtures=not self.lineup.is_plain)
        results = zip(meetings, replies, strict=True)
        return [(each, test, ran[test.name]) for (each, tests), ran in results for test in tests]
