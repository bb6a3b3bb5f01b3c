"""What "Break it" plays against: each known mistake in its first form, or else the mutants."""

from __future__ import annotations

from dataclasses import dataclass
from zlib import crc32

from ..model.exercise import Exercise
from ..model.solution import Solution
from ..text import Text
from .patch import apply_patch


@dataclass(frozen=True)
class WrongProgram:
    id: str
    """A learner's tally holds it, so a mutant's goes by its change and not by its rank."""
    title: Text
    source: Solution
    concept: str = ""
    """A mutant has none."""


def wrong_programs(exercise: Exercise) -> list[WrongProgram]:
    reference = exercise.sources["reference"]
    mistakes = [
        WrongProgram(
            mistake.id,
            mistake.title,
            exercise.own_solution(apply_patch(reference, patch)),
            mistake.concept,
        )
        for mistake in exercise.mistakes
        for patch in mistake.variants[:1]
    ]
    return mistakes or [
        WrongProgram(
            f"mutant-{crc32(exercise.mutated(mutant).text_of(mutant.file).encode()):08x}",
            Text(f"Mistake {rank}: {mutant.kind.en}", f"실수 {rank}: {mutant.kind.ko}"),
            exercise.mutated(mutant),
        )
        for rank, mutant in enumerate(exercise.mutants, 1)
    ]
