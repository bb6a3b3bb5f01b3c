"""Chooses the mutants that "Break it" plays against, for an exercise with no known mistakes."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from itertools import chain, zip_longest

from ..edits.mutants import KINDS, mutants_of
from ..exercise.watchdog import watched
from ..judge.oracle import Oracle
from ..judge.private_files import with_private_files
from ..judge.versions import OutOfTime, Versions, few_steps
from ..model.exercise import Exercise
from ..model.mutant import Mutant
from ..model.protocol import run_sync
from ..sandbox.host import Sandbox

OPPONENTS = 8
MUTANTS_TRIED = 40
GENERATED_INPUTS = 24
CASES = 24
SECONDS = 0.045
"""As the runner counts them, so that every build chooses the same mutants."""


@watched()
def with_opponents(exercise: Exercise, sandbox: Sandbox) -> Exercise:
    """Private cases play no part, since the choice goes onto the site."""
    exercise = with_private_files(exercise, sandbox.runner())
    if exercise.mistakes or exercise.stock:
        return exercise
    versions = Versions(Oracle(exercise.public(), sandbox.runner()), sandbox.runner(), SECONDS)
    return replace(exercise, mutants=run_sync(_chosen(versions)))


async def _chosen(versions: Versions) -> tuple[Mutant, ...]:
    """Each is wrong on some input, finishes on all, and behaves unlike the others.

    Like a known mistake, each is a version of the main module.
    """
    oracle = versions.oracle
    cases = sorted((probe for _, probe in oracle.cases), key=lambda probe: probe.steps)
    probes = cases[:CASES] + oracle.generated(0, GENERATED_INPUTS)
    mutants = [each for each in mutants_of(oracle.exercise) if not each.file]
    by_kind = zip_longest(*([m for m in mutants if m.kind == kind] for kind in KINDS))
    by_failures: dict[frozenset[int], Mutant] = {}
    with suppress(OutOfTime):
        for mutant in [each for each in chain.from_iterable(by_kind) if each][:MUTANTS_TRIED]:
            trials = await versions.trials(oracle.exercise.mutated(mutant), probes, few_steps)
            failures = frozenset(number for number, trial in enumerate(trials) if trial.failed)
            if failures and not any(trial.outcome.runaway for trial in trials):
                by_failures.setdefault(failures, mutant)
    hardest = sorted(by_failures, key=len)[:OPPONENTS]
    return tuple(by_failures[failures] for failures in reversed(hardest))
