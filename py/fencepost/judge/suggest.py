"""For the teacher: inputs on which submissions that passed differ from the reference."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from ..model.protocol import Runner
from ..model.snippet import Snippet
from ..model.solution import Solution, Source
from .failure_search import FailureSearch
from .oracle import Oracle
from .session import Session

MAX_CANDIDATES = 200
SECONDS = 0.5


@dataclass(frozen=True)
class Suggestion:
    code: str
    sources: tuple[Solution, ...]
    """Every submission that it catches."""


async def missed_failure(oracle: Oracle, source: Source, runner: Runner) -> Snippet | None:
    """For a submission that passed: the smallest derived input that it gets wrong.

    The runner may be the one that graded it, since nothing of this is shown to the learner.
    """
    only_kept = all(case.snippet.test for case in oracle.exercise.cases)
    if oracle.exercise.graded_search or only_kept or not oracle.search:
        return None
    session = Session(oracle, source, runner, fresh=False)
    failure = await FailureSearch(session).explore(oracle.search) if await session.load() else None
    return failure.trial.probe.snippet if failure and not failure.unsteady else None


async def suggest_cases(
    oracle: Oracle, missed: Mapping[Solution, Snippet], new_runner: Callable[[], Runner]
) -> list[Suggestion]:
    """Few small inputs that between them catch every source, given each one's `missed_failure`."""
    probes = sorted(oracle.probes(missed.values()), key=lambda p: (p.size, p.snippet.key))
    catches = {probe: {s for s in missed if missed[s] == probe.snippet} for probe in probes}
    for source in missed:
        session = Session(oracle, source, new_runner())
        await session.load()
        sequences = [(probe,) for probe in probes[:MAX_CANDIDATES]]
        for trial in await session.look_apart(sequences, session.budget(SECONDS)):
            if trial.is_wrong:
                catches[trial.probe].add(source)
    suggestions, left = [], set[Solution]().union(*catches.values())
    while left:
        best = max(probes, key=lambda probe: len(catches[probe] & left))
        caught = tuple(source for source in missed if source in catches[best])
        suggestions.append(Suggestion(best.snippet.code, caught))
        left -= catches[best]
    return suggestions
