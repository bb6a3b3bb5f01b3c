"""Has a runner run a learner's tests, and checks its replies: the tests can write anything there."""

from __future__ import annotations

import builtins
import json
import sys
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import NamedTuple

from ..judge.connection import Budget, Connection, Job
from ..judge.requests import setup_requests
from ..judge.trusted import reference_seconds
from ..model.exercise import DEFAULT_MAIN, Exercise
from ..model.observation import Outcome, read_outcome
from ..model.protocol import Runner
from ..model.values import writable
from ..runner.requests import MAX_TESTS, LearnersTests, TryTest

STEPS = 500_000
"""For one test on a right solution."""
SECONDS = 40
"""For a whole file, besides the tests that the host has to stop."""
HALTS = 10


@dataclass(frozen=True)
class RunOfTests:
    """One test on one solution, or the loading of the file."""

    state: str = "runaway"
    """Or passed, failed or skipped."""
    line: int = 0
    """Where it failed, or else where it starts."""
    message: str = ""
    steps: int = 0
    calls: tuple[str, ...] = ()
    escaped: tuple[Outcome, ...] = ()
    pried: bool = False
    lacks: str = ""
    """The call whose result a stand-in was not given."""
    tests: tuple[str, ...] = ()

    @property
    def failed(self) -> bool:
        return self.state in ("failed", "runaway")

    @property
    def first_line(self) -> str:
        """Of its message. The others may hold an object's address."""
        return self.message.partition("\n")[0]

    def fails_like(self, other: RunOfTests) -> bool:
        is_alike = (self.line, self.first_line) == (other.line, other.first_line)
        return is_alike and other.state == "failed"

    def as_confirmed_by(self, other: RunOfTests) -> RunOfTests:
        """With no more of its message than the other has too, or a built-in exception's name."""
        if self.fails_like(other):
            return self if self.message == other.message else replace(self, message=self.first_line)
        kind = self.message.partition(":")[0]
        return replace(self, message=kind if hasattr(builtins, kind) else "")


class Round(NamedTuple):
    """One run of the file."""

    solution: str
    names: Sequence[str]
    steps: int = STEPS


class Unfinished(Exception):
    """The tests have used their time, or the user has stopped them."""


class Runs:
    def __init__(self, exercise: Exercise, source: str, runner: Runner) -> None:
        paths = [exercise.main, *dict(exercise.solution("reference").modules)]
        named = exercise.tests_for.replace("-", "_")
        aliases = [] if named in sys.stdlib_module_names else [f"{named}.py"]
        aliases += [DEFAULT_MAIN, exercise.runs_as]
        aliases = [each for each in dict.fromkeys(aliases) if each not in exercise.files]
        file = LearnersTests(
            source, exercise.main, paths, aliases, exercise.subjects, exercise.is_tested_as_program
        )
        self.connection = Connection(runner, [*setup_requests(exercise)[:1], file])
        self._lines = len(source.splitlines())
        self._budget = Budget(reference_seconds(exercise), SECONDS, HALTS)

    async def first(
        self, solution: str, chosen: Collection[str] | None = None, *, share_fixtures: bool = True
    ) -> tuple[RunOfTests, dict[str, RunOfTests]]:
        """The loading of the file, and then all its tests or the `chosen` ones, with notes."""
        [listed] = await self.of([Round(solution, [""])], notes=True)
        loading = listed[""]
        if loading.state != "passed" or len(loading.tests) > MAX_TESTS:
            return loading, {}
        names = [name for name in loading.tests if chosen is None or name in chosen]
        [tests] = await self.of([Round(solution, names)], share_fixtures=share_fixtures, notes=True)
        return loading, tests

    async def of(
        self, rounds: Sequence[Round], *, share_fixtures: bool = False, notes: bool = False
    ) -> list[dict[str, RunOfTests]]:
        """For each round, by the test's name. Raises Unfinished."""
        requests = [
            TryTest(
                each.solution, at == 0, name, after if share_fixtures else "", each.steps, notes
            )
            for each in rounds
            for at, (name, after) in enumerate(
                zip_longest(each.names, each.names[1:], fillvalue="")
            )
        ]
        halts = self._budget.halts
        replies = await self.connection.send([Job(None, [each]) for each in requests], self._budget)
        if len(replies) < len(requests):
            raise Unfinished
        self._budget.seconds += (halts - self._budget.halts) * self._budget.each
        ran = (_read(reply, self._lines) for [reply] in replies)
        return [{name: next(ran) for name in each.names} for each in rounds]


def _read(text: str, lines: int) -> RunOfTests:
    try:
        reply = json.loads(text)
        return RunOfTests(
            state=str(reply["state"]),
            line=max(0, min(int(reply["line"]), lines)),
            message=writable(reply.get("message", "")[:1000]),
            steps=int(reply["steps"]),
            calls=tuple(map(writable, reply.get("calls", ()))),
            escaped=tuple(read_outcome(json.dumps(each)) for each in reply.get("escaped", ())),
            pried=bool(reply.get("pried")),
            lacks=writable(reply.get("lacks", "")),
            tests=tuple(dict.fromkeys(map(writable, reply.get("tests", ())))),
        )
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        return RunOfTests()
