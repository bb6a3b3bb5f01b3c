"""How strong the cases are: which mutants of the reference they catch, and what would catch the rest."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ..exercise.load import why_invalid
from ..judge.defaults import DEFAULT_SEED
from ..judge.oracle import Oracle, Probe
from ..judge.session import Budget, Session
from ..judge.shrink import shrink
from ..judge.smaller import simpler
from ..model.exercise import Args
from ..problems import InputError
from ..sandbox.host import Sandbox, run_sync
from .mutate import Mutant, mutants
from .neighbours import neighbours

SEARCHED_INPUTS = 500
BATCH = 100
SECONDS = 30.0


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    caught: bool
    suggestion: Args | None = None
    """For a survivor, the smallest input found on which it differs from the reference."""


def measure_strength(oracle: Oracle, sandbox: Sandbox) -> list[Fate]:
    hunt = _Hunt(oracle, sandbox)
    exercise = oracle.exercise
    return [
        run_sync(hunt.fate_of(mutant))
        for mutant in mutants(exercise.sources["reference"], exercise.function)
    ]


@dataclass
class _Hunt:
    oracle: Oracle
    sandbox: Sandbox

    async def fate_of(self, mutant: Mutant) -> Fate:
        session = Session(self.oracle, mutant.source, self.sandbox.runner())
        budget = Budget(SECONDS, runaways=1)

        async def first_failing(probes: Sequence[Probe]) -> Probe | None:
            for start in range(0, len(probes), BATCH):
                for trial in await session.run(probes[start : start + BATCH], budget):
                    if trial.failed:
                        return trial.probe
            return None

        loaded = await session.load()
        if not loaded.found or await first_failing([probe for _, probe in self.oracle.cases]):
            return Fate(mutant, caught=True)
        found = await first_failing(self._inputs)
        if found is None:
            return Fate(mutant, caught=False)
        has_own = self.oracle.exercise.code.find("generator", "smaller")
        smaller = None if has_own else lambda args: self._valid(simpler(args))
        return Fate(mutant, False, (await shrink(self.oracle, found, first_failing, smaller)).args)

    @cached_property
    def _inputs(self) -> list[Probe]:
        if generated := self.oracle.generated(0, SEARCHED_INPUTS):
            return generated
        cases = [probe.args for _, probe in self.oracle.cases]
        probes = []
        for args in self._valid(neighbours(cases, 4 * SEARCHED_INPUTS, DEFAULT_SEED)):
            with suppress(InputError):  # the reference cannot take it
                probes.append(self.oracle.probe(args))
        return sorted({p.text: p for p in probes}.values(), key=lambda probe: len(probe.text))

    def _valid(self, inputs: Iterable[Args]) -> Iterator[Args]:
        exercise = self.oracle.exercise
        valid = exercise.code.hook("generator", "valid")
        for args in inputs:
            if not why_invalid(exercise, args) and (not valid or valid(**args)):
                yield args
