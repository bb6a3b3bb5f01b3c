"""The right and the wrong solutions that a learner's tests are run on. Made once for a class."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ..exercise.wrong_programs import WrongProgram, wrong_programs
from ..judge.defaults import DEFAULT_SEARCH
from ..judge.failure_search import shrink
from ..judge.oracle import Oracle
from ..judge.trial import Probe
from ..judge.variants import wrong_version_request
from ..model.exercise import RIGHT
from ..model.protocol import Runner, RunnerFault, run_sync
from ..model.solution import Solution
from ..problems import InputError
from ..runner.requests import Compile
from .inputs import plain_call
from .opponents import chosen_mutants
from .stand_in import stand_in

BATCH = 16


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
    """Compiled, the reference first."""
    wrongs: Sequence[Wrong]

    @cached_property
    def is_plain(self) -> bool:
        """Whether an input is one call on plain values, which the judge can repeat by itself."""
        exercise = self.oracle.exercise
        public = (probe for case, probe in self.oracle.cases if case.tier != "private")
        probes = (*public, *(wrong.proof for wrong in self.wrongs))
        return not (
            exercise.files or any(each.written for each in (w.proof for w in self.wrongs))
        ) and all(plain_call(exercise, probe.snippet.code) for probe in probes)


def lineup_for(oracle: Oracle, runner: Runner) -> Lineup:
    """Raises InputError if no wrong solution is known. `runner` is needed only to choose mutants."""
    exercise = oracle.exercise
    if exercise.stock:
        return Lineup(oracle, [_compiled(oracle, exercise.own_solution(stand_in(oracle)))], ())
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
