"""Small wrong versions of a reference, each one slip away from it."""

from __future__ import annotations

import ast
from bisect import bisect_right
from collections.abc import Collection, Iterator

from ..model.exercise import Exercise
from ..model.mutant import Mutant
from .edit import ARITHMETIC, CALL, COMPARISON, CONDITION, CONSTANT, FLOW, REMOVAL
from .listing import Listing, Place, ending_in_newline, read
from .slips import slips

KINDS = [kind.name for kind in (COMPARISON, ARITHMETIC, CONDITION, CONSTANT, CALL, REMOVAL, FLOW)]


def mutants_of(exercise: Exercise) -> list[Mutant]:
    subjects = None if exercise.is_program else exercise.subjects
    return list(mutants(exercise.sources["reference"], subjects))


def mutants(source: str, subjects: Collection[str] | None) -> Iterator[Mutant]:
    """Of the definitions that the subjects use. With no subjects named, of the whole file."""
    listing = read(ending_in_newline(source))
    if listing is None:
        return
    roots = listing.tree.body if subjects is None else _reachable(listing, subjects)
    seen = {listing.source}
    for node in sorted(
        (n for root in roots for n in ast.walk(root) if n in listing.places),
        key=lambda n: listing[n].start,
    ):
        for edit in () if _is_wording(listing[node]) else slips(listing[node]):
            if (changed := edit.apply(listing.source)) not in seen:
                seen.add(changed)
                line = bisect_right(listing.starts, edit.start)
                yield Mutant(edit.kind.name, line, edit.start, edit.end, edit.text)


def _is_wording(place: Place) -> bool:
    """A change in a contract, a message or a prompt makes no wrong solution."""
    above = place.above
    if isinstance(place.node, ast.Assert):
        return True
    if above is None:
        return False
    is_prompt = isinstance(above.node, ast.Call) and above.text.startswith("input(")
    return is_prompt or isinstance(above.node, ast.Raise) or _is_wording(above)


def _reachable(listing: Listing, subjects: Collection[str]) -> list[ast.stmt]:
    wanted, size = set(subjects), -1
    found: list[ast.stmt] = []
    while size != len(wanted):
        size = len(wanted)
        found = [statement for statement in listing.tree.body if _defines(statement) & wanted]
        wanted |= {n.id for s in found for n in ast.walk(s) if isinstance(n, ast.Name)}
    return found


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, (ast.FunctionDef, ast.ClassDef)):
        return {statement.name}
    if not isinstance(statement, (ast.Assign, ast.AnnAssign, ast.AugAssign, ast.For)):
        return set()
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}
