"""Finds the line: the smallest repair of a learner's own code that is proved to pass."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from ..edits.listing import ending_in_newline, read
from ..edits.reference import Reference
from ..judge.oracle import Oracle
from ..judge.session import Session
from ..judge.versions import OutOfTime, Versions
from ..model.protocol import Runner
from ..model.repair import Repair
from .describe import describe
from .search import Draft, Search
from .tester import Tester

LONGEST_SOURCE = 20_000
"""In characters. In a longer file, too few edits could be tried to be worth the wait."""
WORK = 4_000
WORK_FOR_STURDIER = 1_200
"""Spent on looking for a repair that also passes the stretched inputs, when the first does not."""
PLAUSIBLE = 5
LOAD_STEPS = 2_000
SECONDS = 2.0
"""As the runner counts them. The search's own count of work nearly always ends it sooner."""


async def locate(oracle: Oracle, source: str, runner: Runner) -> Repair | None:
    """None when the source passes, cannot be parsed or is the starter, or no small repair is found."""
    text = ending_in_newline(source.removeprefix("\ufeff"))
    listing = read(text) if len(text) <= LONGEST_SOURCE else None
    reference = read(ending_in_newline(oracle.exercise.sources["reference"]))
    if listing is None or reference is None:
        return None
    starters = (code for stem, code in oracle.exercise.sources.items() if "starter" in stem)
    if any(text.split() == code.split() for code in starters):
        return None  # a repair of it would be the model answer
    session = Session(oracle, text, runner)
    if oracle.exercise.has_program_form:
        await session.load()
    tester = Tester(Versions(oracle, runner, SECONDS, load_steps=LOAD_STEPS, form=session.form))
    best = await _best(tester, text, partial(Search, listing, Reference(reference), tester))
    if best is None:
        return None
    concept = None
    with suppress(OutOfTime):
        concept = _lesson_section(oracle, await tester.failed_concepts(text))
    repaired = best.source if source.endswith("\n") else best.source.removesuffix(listing.newline)
    return describe(text, repaired, best, concept)


async def _best(tester: Tester, source: str, new_search: Callable[[float], Search]) -> Draft | None:
    search, standing = new_search(WORK), None
    with suppress(OutOfTime):
        await tester.choose_guides(source)
        await search.run()
        found = search.best
        if found and not await tester.stretch(found.source):
            # An unlikely edit that holds only just as far as it was tried is a coincidence.
            standing = found if all(edit.cost <= PLAUSIBLE for edit in found.edits) else None
            search = new_search(tester.work + WORK_FOR_STURDIER)
            await search.run(lead=found)
    return search.best or standing


def _lesson_section(oracle: Oracle, mended: set[str]) -> str | None:
    """Only where the mended cases are all of one concept, and other concepts' cases passed."""
    sections = {concept.id for concept in oracle.exercise.concepts if concept.section}
    return min(mended) if len(mended) == 1 and mended <= sections else None
