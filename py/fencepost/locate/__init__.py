"""Finds the line: the smallest repair of a learner's own code that is proved to pass."""

from __future__ import annotations

from contextlib import suppress

from ..edits.listing import ending_in_newline, read
from ..edits.reference import Reference
from ..judge.oracle import Oracle
from ..judge.screen import OutOfTime, Screen
from ..judge.session import Session
from ..model.protocol import Runner
from ..model.repair import Repair
from .describe import describe
from .search import Search
from .tester import Tester

LONGEST_SOURCE = 20_000
"""In characters. In a longer file, too few edits could be tried to be worth the wait."""
LOAD_STEPS = 2_000
SECONDS = 3.0
"""As the runner counts them. The search's own count of work nearly always ends it sooner."""


async def locate(oracle: Oracle, source: str, runner: Runner) -> Repair | None:
    """None when the source passes, cannot be parsed, or no small repair is found."""
    text = ending_in_newline(source.removeprefix("\ufeff"))
    listing = read(text) if len(text) <= LONGEST_SOURCE else None
    reference = read(ending_in_newline(oracle.exercise.sources["reference"]))
    if listing is None or reference is None:
        return None
    session = Session(oracle, text, runner)
    if oracle.exercise.has_program_form:
        await session.load()
    tester = Tester(
        Screen(oracle, runner, SECONDS, load_steps=LOAD_STEPS, as_program=session.as_program)
    )
    search = Search(listing, Reference(reference), tester)
    concepts: set[str] = set()
    with suppress(OutOfTime):
        await search.run()
        if search.best and len(oracle.exercise.concepts) > 1:
            concepts = await tester.failed_concepts(text)
    if search.best is None:
        return None
    repaired = (
        search.best.source
        if source.endswith("\n")
        else search.best.source.removesuffix(listing.newline)
    )
    return describe(text, repaired, search.best, _lesson_section(oracle, concepts))


def _lesson_section(oracle: Oracle, mended: set[str]) -> str | None:
    """Only where the mended cases are all of one concept, and other concepts' cases passed."""
    exercise = oracle.exercise
    tested = {case.concept for case in exercise.cases_of("example", "hidden")}
    sections = {concept.id for concept in exercise.concepts if concept.section}
    return min(mended) if len(mended) == 1 < len(tested) and mended <= sections else None
