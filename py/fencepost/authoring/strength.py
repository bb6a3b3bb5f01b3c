"""How strong the cases are: which mutants of the reference they catch, and what would catch the rest."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..judge.oracle import Oracle
from ..judge.session import Budget, Session
from ..judge.trial import Probe
from ..judge.witness import shrink
from ..model.protocol import run_sync
from ..model.snippet import Snippet
from ..sandbox.host import Sandbox
from .mutate import Mutant, mutants

SEARCHED_INPUTS = 500
BATCH = 100
SECONDS = 30.0


@dataclass(frozen=True)
class Fate:
    mutant: Mutant
    caught: bool
    suggestion: Snippet | None = None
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
        budget = Budget(SECONDS, runaways=1, patient=False)

        async def first_failing(probes: Sequence[Probe]) -> Probe | None:
            for start in range(0, len(probes), BATCH):
                for trial in await session.run(probes[start : start + BATCH], budget):
                    if trial.failed:
                        return trial.probe
            return None

        loaded = await session.load()
        if not loaded or await first_failing([probe for _, probe in self.oracle.cases]):
            return Fate(mutant, caught=True)
        found = await first_failing(self.oracle.generated(0, SEARCHED_INPUTS))
        if found is None:
            return Fate(mutant, caught=False)
        return Fate(mutant, False, (await shrink(self.oracle, found, first_failing)).snippet)
