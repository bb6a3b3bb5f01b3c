"""For the teacher: inputs on which submissions that passed differ from the reference."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..model.protocol import Runner
from ..model.snippet import Snippet
from .oracle import Oracle
from .session import Budget, Session
from .witness import Search

MAX_CANDIDATES = 200


@dataclass(frozen=True)
class Suggestion:
    code: str
    sources: tuple[str, ...]
    """Every submission that it catches."""


async def missed_failure(oracle: Oracle, source: str, runner: Runner) -> Snippet | None:
    """For a submission that passed: the smallest derived input that it gets wrong.

    The runner may be the one that graded it, since nothing of this is shown to the learner.
    """
    if oracle.exercise.graded_search or not oracle.search:
        return None
    session = Session(oracle, source, runner, fresh=False)
    witness = await Search(session).explore(0, oracle.search) if await session.load() else None
    return witness.trial.probe.snippet if witness and not witness.unsteady else None


async def suggest_cases(
    oracle: Oracle, missed: Mapping[str, Snippet], new_runner: Callable[[], Runner]
) -> list[Suggestion]:
    """Few small inputs that between them catch every source, given each one's `missed_failure`."""
    probes = sorted(oracle.probes(missed.values()), key=lambda p: (p.size, p.snippet.key))
    catches = {probe: {s for s in missed if missed[s] == probe.snippet} for probe in probes}
    for source in missed:
        session = Session(oracle, source, new_runner())
        await session.load()
        budget = Budget(seconds=3, runaways=1, patient=False)
        for trial in await session.run_apart([(p,) for p in probes[:MAX_CANDIDATES]], budget):
            if trial.failed and not trial.undecided:
                catches[trial.probe].add(source)
    suggestions, left = [], set[str]().union(*catches.values())
    while left:
        best = max(probes, key=lambda probe: len(catches[probe] & left))
        caught = tuple(source for source in missed if source in catches[best])
        suggestions.append(Suggestion(best.snippet.code, caught))
        left -= catches[best]
    return suggestions
