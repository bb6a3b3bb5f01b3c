"""The right and the wrong solutions that a learner's tests are run on. Made once for a class."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from ..exercise.wrong_programs import WrongProgram, wrong_programs
from ..judge.defaults import DEFAULT_SEARCH
from ..judge.failure_search import shrink
from ..judge.oracle import Oracle
from ..judge.trial import Probe
from ..judge.variants import wrong_version_request
from ..model.exercise import RIGHT
from ..model.protocol import Runner, RunnerFault, run_sync
from ..model.snippet import GIVEN_FILE, RUN_PROGRAM, Statement
from ..model.solution import Solution
from ..problems import InputError
from ..runner.requests import Compile, Note
from .inputs import PlainCall, as_one_line, plain_call, with_arguments_after
from .opponents import chosen_mutants

BATCH = 16
_OPENS_OR_EVALUATES = re.compile(r"\b(open|Path|eval|exec)\(")
_IS_NOT_NOTED = re.compile(r"\bstdin\b|\b(import|from) .*\b(fileinput|random|time|datetime|os)\b")
"""What a test would replace with a mock, or feed in another way than by calls and `input`."""


@dataclass(eq=False)
class Wrong:
    """A wrong solution, with an input that proves it so."""

    oracle: Oracle
    program: WrongProgram
    code: str
    proof: Probe

    @cached_property
    def concept(self) -> str:
        cases = self.oracle.cases
        failed = (case for case, probe in cases if probe is self.proof)
        return self.program.concept or next(failed, cases[0][0]).concept

    @cached_property
    def small_input(self) -> Probe | None:
        """None if all that is known to expose it would give a hidden case away."""
        oracle, source = self.oracle, self.program.source

        async def first_failing(probes: Sequence[Probe]) -> Probe | None:
            return _first_exposing(oracle, source, probes)

        examples = [probe for case, probe in oracle.cases if case.tier == "example"]
        shown = [*oracle.generated(0, DEFAULT_SEARCH), *examples]
        start = _first_exposing(oracle, source, shown) or self.proof
        small = run_sync(shrink(oracle, start, first_failing))
        return None if small.snippet.test or oracle.inputs.is_secret(small.snippet) else small


@dataclass(frozen=True)
class Lineup:
    oracle: Oracle
    rights: Sequence[str]
    """Compiled, the reference first. A site has none while the answer is secret."""
    wrongs: Sequence[Wrong]

    @cached_property
    def callees(self) -> frozenset[str]:
        """The functions and methods whose calls are noted."""
        program = [RUN_PROGRAM] * self.oracle.exercise.is_program
        return frozenset([*self._noted([])["callees"], *program])

    @cached_property
    def is_closed(self) -> bool:
        """Whether it uses no file, and no input could make the reference show or change itself."""
        exercise = self.oracle.exercise
        uses_files = exercise.files or GIVEN_FILE in exercise.used_names
        writes = any(probe.written for probe in self._inputs)
        return not (uses_files or writes or self._reference_has(_OPENS_OR_EVALUATES))

    @cached_property
    def is_plain(self) -> bool:
        """Whether every input is one call of a function on plain values."""
        functions = self.callees.intersection(self.oracle.exercise.subjects)
        are_calls = all(plain_call(probe.snippet.code, functions) for probe in self._inputs)
        return are_calls and self.is_closed

    @cached_property
    def can_repeat_calls(self) -> bool:
        """Whether the calls that are noted say all that a test needs to feed the solution."""
        exercise = self.oracle.exercise
        if self.is_plain:
            return True
        if not self.is_closed or exercise.has_kept_tests or self._reference_has(_IS_NOT_NOTED):
            return False
        if exercise.is_program:
            return all(plain_call(probe.snippet.code, self.callees) for probe in self._inputs)
        are_noted = all(self._noted(probe.snippet.lines)["is_whole"] for probe in self._inputs)
        return are_noted and all(map(self._is_exposed_as_noted, self.wrongs))

    def probe_of(self, call: PlainCall) -> Probe | None:
        """None if the reference does not take it."""
        with suppress(InputError, SyntaxError):
            snippet = as_one_line(self.oracle.exercise, call)
            if not self.rights:  # a site knows a case's result only by the case's own spelling
                snippet = next((p.snippet for p in self._inputs if p.snippet == snippet), snippet)
            elif not (self.is_plain or call.function == RUN_PROGRAM):
                snippet = with_arguments_after(call)
            return self.oracle.probe(snippet)
        return None

    @cached_property
    def _inputs(self) -> list[Probe]:
        public = (probe for case, probe in self.oracle.cases if case.tier != "private")
        return [*public, *(wrong.proof for wrong in self.wrongs)]

    def _reference_has(self, pattern: re.Pattern[str]) -> bool:
        reference = self.oracle.exercise.solution("reference")
        return any(pattern.search(reference.text_of(file)) for file in reference.python_files)

    def _noted(self, lines: Sequence[Statement]) -> Any:
        reference = self.oracle.exercise.sources["reference"]
        [reply] = self.oracle.trusted.replies(reference, [Note([line.code for line in lines])])
        return {"calls": [], "callees": [], "is_whole": False} | json.loads(reply)

    def _is_exposed_as_noted(self, wrong: Wrong) -> bool:
        """Not so where it takes two calls together, as for a list that objects wrongly share."""
        noted = self._noted(wrong.proof.snippet.lines)["calls"]
        calls = [plain_call(code, self.callees) for code in noted]
        probes = [probe for call in calls if call and (probe := self.probe_of(call))]
        is_exposed = exposing(self.oracle, wrong.program.source, probes)
        return len(probes) == len(calls) and bool(is_exposed)


def lineup_for(oracle: Oracle, runner: Runner) -> Lineup:
    """Raises InputError if no wrong solution is known. `runner` is needed only to choose mutants."""
    exercise = oracle.exercise
    if exercise.stock:
        return Lineup(oracle, (), ())
    if not (exercise.mistakes or exercise.mutants):
        exercise = replace(exercise, mutants=chosen_mutants(oracle, runner))
    public = [probe for case, probe in oracle.cases if case.tier != "private"]
    wrongs = []
    for program in wrong_programs(exercise):
        proof = _first_exposing(oracle, program.source, public) or _first_exposing(
            oracle, program.source, oracle.generated(0, DEFAULT_SEARCH)
        )
        if proof and _loads_like_the_reference(oracle, program.source):
            code = _compiled(oracle, program.source)
            wrongs.append(Wrong(oracle, program, code, proof))
    if not wrongs:
        raise InputError.of(
            f"No wrong solution of `{exercise.tests_for}` is known, so tests have nothing to catch. Add a mistake to its mistakes.toml.",
            f"`{exercise.tests_for}` 연습문제의 틀린 풀이를 찾지 못해 테스트로 잡을 것이 없습니다. 그 문제의 mistakes.toml에 실수를 추가하세요.",
            place=exercise.id,
        )
    stems = ["reference", *(stem for stem in exercise.sources if stem.startswith(RIGHT))]
    return Lineup(oracle, [_compiled(oracle, exercise.solution(stem)) for stem in stems], wrongs)


def exposing(oracle: Oracle, source: Solution, probes: Sequence[Probe]) -> list[Probe]:
    """Those that tell it from the reference, as in "Break it". They run in order, on a new load."""
    requests = [wrong_version_request(probe) for probe in probes]
    requests[:1] = [first._replace(afresh=True) for first in requests[:1]]
    replies = zip(probes, oracle.trusted.replies(source, requests), strict=True)
    return [probe for probe, reply in replies if probe.judge(reply).failed]


def _loads_like_the_reference(oracle: Oracle, source: Solution) -> bool:
    """If not, a test that does nothing would catch it."""
    own, right = map(oracle.trusted.loaded, (source, oracle.exercise.solution("reference")))
    return own.found.keys() == right.found.keys() and len(own.skipped) <= len(right.skipped)


def _first_exposing(oracle: Oracle, source: Solution, probes: Sequence[Probe]) -> Probe | None:
    batches = (probes[start : start + BATCH] for start in range(0, len(probes), BATCH))
    return next((probe for batch in batches for probe in exposing(oracle, source, batch)), None)


def _compiled(oracle: Oracle, solution: Solution) -> str:
    request = Compile({**dict(solution.modules), oracle.exercise.main: solution.text})
    reply = json.loads(oracle.trusted.reply(request))
    if "code" not in reply:
        raise RunnerFault("A solution could not be compiled.")
    return str(reply["code"])
