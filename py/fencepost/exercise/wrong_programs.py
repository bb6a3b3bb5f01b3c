"""What "Break it" plays against: each known mistake in its first form, or else the mutants."""

from __future__ import annotations

from dataclasses import dataclass
from zlib import crc32

from ..model.exercise import Exercise
from ..text import Text
from .patch import apply_patch


@dataclass(frozen=True)
class WrongProgram:
    id: str
    """A learner's tally holds it, so a mutant's goes by its change and not by its rank."""
    title: Text
    source: str


def wrong_programs(exercise: Exercise) -> list[WrongProgram]:
    reference = exercise.sources["reference"]
    mistakes = [
        WrongProgram(mistake.id, mistake.title, apply_patch(reference, patch))
        for mistake in exercise.mistakes
        for patch in mistake.variants[:1]
    ]
    return mistakes or [
        WrongProgram(
            f"mutant-{crc32(mutant.source(reference).encode()):08x}",
            Text(f"Mistake {rank}: {mutant.kind.en}", f"실수 {rank}: {mutant.kind.ko}"),
            mutant.source(reference),
        )
        for rank, mutant in enumerate(exercise.mutants, 1)
    ]
