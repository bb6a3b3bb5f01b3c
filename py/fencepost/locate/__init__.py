"""Finds the line: a small, natural repair of a learner's own code that is proved to pass."""

from __future__ import annotations

from dataclasses import replace

from ..edits.listing import read
from ..edits.repairs import PossibleEdits
from ..judge.oracle import Oracle
from ..judge.session import Session
from ..model.protocol import Runner
from ..model.repair import Repair
from ..model.solution import Source
from .describe import describe
from .review import Reviewer
from .search import WORK, RepairSearch
from .tester import Tester

LONGEST_SOURCE = 20_000
"""In characters. In a longer file, too few edits could be tried to be worth the wait."""
WORK_FOR_ALL_FILES = 3 * WORK


async def locate(
    oracle: Oracle, source: Source, runner: Runner, *, borrow: bool = True
) -> Repair | None:
    """None when the solution passes, or no repair within one of its files is found.

    Without `borrow`, nothing is taken from the reference.
    """
    session = Session(oracle, source, runner)
    if oracle.exercise.has_program_form:
        await session.load()
    work = 0.0
    for file in session.solution.python_files:
        tester = Tester(session, runner, file)
        repair = await _repair_in(file, session, tester, borrow)
        work += tester.work
        if repair or work > WORK_FOR_ALL_FILES:
            return repair
    return None


async def _repair_in(file: str, session: Session, tester: Tester, borrow: bool) -> Repair | None:
    exercise, text = session.oracle.exercise, session.solution.text_of(file)
    listing = read(text) if len(text) <= LONGEST_SOURCE else None
    starters = (exercise.solution(stem) for stem in exercise.sources if "starter" in stem)
    if listing is None or any(text.split() == each.text_of(file).split() for each in starters):
        return None
    reference = read(exercise.solution("reference").text_of(file)) if borrow else None
    edits = PossibleEdits(listing, () if file else exercise.subjects, reference)
    best = await RepairSearch(listing, edits, tester, Reviewer(listing, reference, tester)).run()
    if best is None:
        return None
    concept = _lesson_section(session.oracle, await tester.failed_concepts(listing.source))
    if not await tester.gets_full_marks(best.source):
        return None
    repaired = best.source if text.endswith("\n") else best.source.removesuffix(listing.newline)
    repair = describe(listing.source, repaired, best.edits, session.solution.name_of(file))
    return replace(repair, file=file, concept=concept)


def _lesson_section(oracle: Oracle, mended: set[str]) -> str | None:
    """Only where the mended cases are all of one concept, and other concepts' cases passed."""
    sections = {concept.id for concept in oracle.exercise.concepts if concept.section}
    return min(mended) if len(mended) == 1 and mended <= sections else None
