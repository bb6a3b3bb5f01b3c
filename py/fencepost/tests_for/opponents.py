"""Chooses the mutants that "Break it" and a learner's tests face, where no mistakes are known."""

from __future__ import annotations

from contextlib import suppress
from itertools import chain, zip_longest

from ..edits.mutants import KINDS, mutants_of
from ..judge.oracle import Oracle
from ..judge.versions import OutOfTime, Versions, few_steps
from ..model.mutant import Mutant
from ..model.protocol import Runner, run_sync

OPPONENTS = 8
MUTANTS_TRIED = 40
GENERATED_INPUTS = 24
CASES = 24
SECONDS = 0.045
"""As the runner counts them, so that every build chooses the same mutants."""
EFFORT_FOR_MARKS = 3
"""A learner's tests are marked by these, so all the numbers above are larger."""


def chosen_mutants(oracle: Oracle, runner: Runner) -> tuple[Mutant, ...]:
    """Private cases play no part, since the choice goes onto the site."""
    effort = EFFORT_FOR_MARKS if oracle.exercise.tests_for else 1
    return run_sync(_chosen(Versions(oracle, runner, effort**3 * SECONDS), effort))


async def _chosen(versions: Versions, effort: int) -> tuple[Mutant, ...]:
    """Each is wrong on some input, finishes on all, and behaves unlike the others."""
    oracle = versions.oracle
    cases = sorted(
        (p for case, p in oracle.cases if case.tier != "private"), key=lambda probe: probe.steps
    )
    probes = cases[: effort * CASES] + oracle.generated(0, effort * GENERATED_INPUTS)
    mutants = mutants_of(oracle.exercise)
    by_kind = zip_longest(*([m for m in mutants if m.kind == kind] for kind in KINDS))
    by_failures: dict[frozenset[int], Mutant] = {}
    with suppress(OutOfTime):
        for mutant in [each for each in chain.from_iterable(by_kind) if each][
            : effort * MUTANTS_TRIED
        ]:
            trials = await versions.trials(oracle.exercise.mutated(mutant), probes, few_steps)
            failures = frozenset(number for number, trial in enumerate(trials) if trial.failed)
            if failures and not any(trial.outcome.runaway for trial in trials):
                by_failures.setdefault(failures, mutant)
    hardest = sorted(by_failures, key=len)[: effort * OPPONENTS]
    return tuple(by_failures[failures] for failures in reversed(hardest))
