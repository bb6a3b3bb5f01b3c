"""All that the search asks of the judge: trying code on a few inputs, and proving it on the rest."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence, Set
from itertools import chain, islice, zip_longest
from typing import Any, NamedTuple

from ..edits.listing import Listing
from ..edits.shapes import Shapes
from ..feedback.grade import grade
from ..judge.session import Session
from ..judge.trial import Probe, Trial
from ..judge.versions import HEAVY_STEPS, Versions, few_steps
from ..judge.versions import OutOfTime as OutOfTime
from ..model.protocol import Runner
from ..model.solution import Solution
from ..model.values import Output
from ..runner.requests import Run
from .variations import variations

GUIDES = 10
FIRST_LOOK = 48
"""How many generated inputs the guides are chosen from, beside the cases."""
PROOF_INPUTS = 240
VARIATIONS = 160
LOAD_STEPS = 2_000
SECONDS = 0.3
"""As the runner counts them. The search's own count of work nearly always ends it sooner."""
SECONDS_WITH_KEPT_TESTS = 0.9
"""Their runner starts anew for each candidate."""
SECONDS_PER_CALL = 0.04
_SPREAD = (0, 0.5, 0.9, 0.3, 0.7, 0.15, 0.6, 0.8, 0.4, 0.97)


class RunResult(NamedTuple):
    """What one source did on one input."""

    merit: float
    """1 when it is right, 0 when it crashes or runs on at once, and between for a wrong answer."""
    reply: str
    crashed_at: int | None
    work: float
    mistyped: bool
    """It gave a number for a truth value, or the reverse. An exercise may count those as equal."""

    @property
    def is_right(self) -> bool:
        return self.merit == 1


class Trace(NamedTuple):
    """Where one source went on one input."""

    lines: frozenset[int]
    shapes: Mapping[str, Shapes]
    """Of the variables, by the name of their function."""
    crashed_at: int | None = None


class Tester:
    """Each source that it is given is a text for one file of the learner's solution."""

    def __init__(self, session: Session, runner: Runner, file: str) -> None:
        """`file` is as in a `Frame`."""
        self._oracle, self._solution = session.oracle, session.solution
        self._runner, self._file = runner, file
        seconds = SECONDS_WITH_KEPT_TESTS if self._oracle.exercise.has_kept_tests else SECONDS
        self._versions = Versions(
            self._oracle, runner, seconds, load_steps=LOAD_STEPS, form=session.form
        )
        self._versions.budget.each = SECONDS_PER_CALL
        self.cases = [(case, probe) for case, probe in self._oracle.cases if case.tier != "private"]
        """Private cases never steer the search, or its result would tell of them."""
        self.guides: list[Probe] = []
        """The inputs that steer the search. Each one that refutes a candidate joins them."""
        self.work = 0.0
        """Counted, not timed. Loading a short function and calling it once is about 1."""
        self._excused: set[Probe] = set()
        """Generated inputs on which a repair may differ from the reference."""
        self._requests: dict[Probe, Run] = {}
        self._results: dict[tuple[Probe, str], RunResult] = {}

    async def choose_guides(self, source: str) -> None:
        """Small inputs, from each function and each way in which the source passes or fails."""
        await self._excuse_full_marks(source)
        pool = [probe for _, probe in self.cases] + self._generated(FIRST_LOOK)
        pool = sorted(
            {probe.snippet: probe for probe in pool}.values(), key=lambda p: (p.steps, p.size)
        )
        pool = [probe for probe in pool if probe.steps <= 200 + 4 * pool[len(pool) // 4].steps]
        groups: dict[tuple[bool, int | None, str], list[Probe]] = {}
        for probe, result in zip(pool, (await self.run([source], pool))[0], strict=True):
            way = result.is_right, result.crashed_at, probe.snippet.lines[-1].subject
            groups.setdefault(way, []).append(probe)
        failing_first = sorted(groups.items(), key=lambda group: group[0][0])
        turns = zip_longest(*(_varied(probes) for _, probes in failing_first))
        self.guides = [probe for probe in chain.from_iterable(turns) if probe][:GUIDES]

    async def run(self, sources: Sequence[str], probes: Sequence[Probe]) -> list[list[RunResult]]:
        found = [
            [self._result(probe, reply) for probe, reply in zip(probes, replies, strict=True)]
            for replies in await self._replies(sources, [self._request(probe) for probe in probes])
        ]
        self.work += sum(result.work for results in found for result in results)
        return found

    async def trace(self, source: str, probes: Sequence[Probe]) -> list[Trace]:
        requests = [self._request(probe)._replace(watch="lines") for probe in probes]
        [replies] = await self._replies([source], requests)
        self.work += 4 * sum(map(_work, probes))
        return [_read_trace(reply, self._file) for reply in replies]

    async def never_run(self, listing: Listing, statements: Set[int]) -> Set[int]:
        """Those of the statements, by their first lines, that no case or small input reaches."""
        cases = (probe for _, probe in self.cases)
        probes = iter(dict.fromkeys([*self.guides, *cases, *self._oracle.generated(0, FIRST_LOOK)]))
        while statements and (batch := list(islice(probes, GUIDES))):
            traces = await self.trace(listing.source, batch)
            statements -= {
                listing.statement_of.get(line) for trace in traces for line in trace.lines
            }
        return statements

    async def proves(self, source: str) -> bool:
        """Whether it passes the guides, every example and hidden case, and the generated inputs."""
        return (
            await self._passes(source, [*self.guides, *(probe for _, probe in self.cases)])
            and await self._passes(source, self._generated())
            and not await self._versions.uses_forbidden_names(self._with(source))
        )

    async def passes_variations(self, source: str) -> bool:
        oracle = self._oracle
        if not oracle.inputs.are_derived or oracle.exercise.is_program:
            return True
        excused = {probe.functions for probe in self._excused}
        snippets = [p.snippet for p in self._generated(FIRST_LOOK) if p.functions not in excused]
        return await self._passes(source, oracle.probes(islice(variations(snippets), VARIATIONS)))

    async def keeps_types(self, original: str, source: str) -> bool:
        """Whether each result that it changes is a truth value just where the reference's is."""
        before, after = await self.run([original, source], self.guides)
        pairs = zip(before, after, strict=True)
        return not any(new.mistyped and new.reply != old.reply for old, new in pairs)

    async def gets_full_marks(self, source: str) -> bool:
        """The grader has the last word, on all that the score counts: private cases too."""
        return (await grade(self._oracle, self._with(source), self._runner)).status == "passed"

    async def failed_concepts(self, source: str) -> set[str]:
        if len({case.concept for case, _ in self.cases}) == 1:
            return set()  # one concept has nothing to be told apart from
        try:
            failed = await self._failed(source, [probe for _, probe in self.cases])
        except OutOfTime:
            return set()
        return {case.concept for case, probe in self.cases if probe in failed}

    async def _excuse_full_marks(self, source: str) -> None:
        """A function that lost no points needs no repair, even where it is unlike the reference."""
        cases = [probe for _, probe in self.cases if probe.steps <= HEAVY_STEPS]
        lost = {name for probe in await self._failed(source, cases) for name in probe.functions}
        if lost and not self._oracle.exercise.graded_search:
            others = [probe for probe in self._generated() if lost.isdisjoint(probe.functions)]
            self._excused = set(await self._failed(source, others))

    async def _failed(self, source: str, probes: Sequence[Probe]) -> list[Probe]:
        [results] = await self.run([source], probes)
        return [probe for probe, result in zip(probes, results, strict=True) if not result.is_right]

    def _generated(self, count: int = 0) -> list[Probe]:
        """By default, all that a repair has to pass."""
        probes = self._oracle.generated(0, count or max(self._oracle.search, PROOF_INPUTS))
        return [probe for probe in probes if probe not in self._excused]

    async def _passes(self, source: str, probes: Sequence[Probe]) -> bool:
        refuting = await self._versions.first_failing(self._with(source), probes)
        tried = probes[: 2 * probes.index(refuting) + 4] if refuting else probes
        self.work += sum(map(_work, tried))
        if refuting and refuting not in self.guides:
            self.guides.append(refuting)
        return refuting is None

    async def _replies(self, sources: Sequence[str], requests: Sequence[Run]) -> list[list[str]]:
        connection = self._versions.connection
        loads = connection.loads
        replies = await self._versions.replies([self._with(each) for each in sources], requests)
        words = len(sources[0].split()) if sources else 0
        self.work += (connection.loads - loads) * (0.5 + words / 160)
        return replies

    def _with(self, source: str) -> Solution:
        return self._solution.with_text(self._file, source)

    def _request(self, probe: Probe) -> Run:
        if probe not in self._requests:
            self._requests[probe] = self._versions.request(probe, few_steps(probe))
        return self._requests[probe]

    def _result(self, probe: Probe, reply: str) -> RunResult:
        if (probe, reply) not in self._results:
            trial = self._versions.form.judge(probe, reply)
            own_lines = [frame.line for frame in trial.outcome.frames if frame.file == self._file]
            crashed_at = (
                own_lines[-1] if own_lines and trial.failed and trial.outcome.raised else None
            )
            work = _work(probe) + bool(trial.outcome.runaway) * few_steps(probe) / 300
            mistyped = (type(trial.expected) is bool) != (type(trial.actual) is bool)
            result = RunResult(_merit(trial), reply, crashed_at, work, mistyped)
            self._results[probe, reply] = result
        return self._results[probe, reply]


def _work(probe: Probe) -> float:
    return 0.15 + 0.05 * len(probe.snippet.lines) + probe.steps / 300 + len(probe.reply) / 1000


def _varied(probes: list[Probe]) -> list[Probe]:
    """The smallest, then ones from all over the range of sizes; first those whose answer is new."""
    spread = (probes[int(share * len(probes))] for share in _SPREAD)
    ordered = list(dict.fromkeys([*spread, *probes]))
    first_with_answer = {probe.reply: probe for probe in reversed(ordered)}
    return sorted(ordered, key=lambda probe: first_with_answer[probe.reply] is not probe)


def _merit(trial: Trial) -> float:
    """Each line of the case that went right counts, and then how near the wrong one came."""
    if not trial.failed:
        return 1
    crashed = trial.outcome.raised or trial.outcome.runaway
    nearness = 0 if crashed else _nearness(trial.expected, trial.actual)
    return (trial.at + nearness) / len(trial.probe.wanted)


def _nearness(expected: Any, actual: Any) -> float:
    if type(expected) is not type(actual):
        return 0.15
    if type(expected) is Output:
        expected, actual = expected.text.split(), actual.text.split()
    if type(expected) not in (list, tuple, str):
        return 0.3
    shared = sum(one == other for one, other in zip(expected, actual, strict=False))
    same_items = sorted(map(repr, expected)) == sorted(map(repr, actual))
    in_place = shared / max(len(expected), len(actual), 1)
    return 0.25 + 0.1 * (len(expected) == len(actual)) + 0.15 * same_items + 0.2 * in_place


def _read_trace(reply: str, file: str) -> Trace:
    """Learner code can write anything into a reply."""
    try:
        data = json.loads(reply)[file]
        shapes = {
            scope: {name: str(shape)[:80] for name, shape in variables.items()}
            for scope, variables in data["shapes"].items()
        }
        return Trace(frozenset(map(int, data["lines"])), shapes)
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        return Trace(frozenset(), {})
