"""Small wrong versions of a reference, each one slip away from it."""

from __future__ import annotations

import ast
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from dataclasses import replace

from ..model.exercise import Exercise
from ..model.mutant import Mutant
from ..text import Text
from .edit import RARE, Edit
from .kinds import ARITHMETIC, CALL, COMPARISON, CONDITION, CONSTANT, FLOW, REMOVAL
from .listing import Listing, SourceNode, called, read
from .slips import slips

_NAMES = {
    COMPARISON: Text("comparison", "비교"),
    ARITHMETIC: Text("arithmetic", "산술"),
    CONDITION: Text("condition", "조건"),
    CONSTANT: Text("constant", "상수"),
    CALL: Text("call", "호출"),
    REMOVAL: Text("dropped statement", "빠진 문장"),
    FLOW: Text("control flow", "제어 흐름"),
}
KINDS = list(_NAMES.values())
_CLOSING_QUOTE = re.compile("('''|\"\"\"|'|\")$")


def mutants_of(exercise: Exercise) -> list[Mutant]:
    """In every module. A program, a kept test or another module may use any part of a file."""
    reference = exercise.solution("reference")
    is_all_used = exercise.is_program or exercise.has_kept_tests or reference.modules
    subjects = None if is_all_used else exercise.subjects
    return [
        replace(mutant, file=file)
        for file in reference.python_files
        for mutant in mutants(reference.text_of(file), subjects)
    ]


def mutants(source: str, subjects: Collection[str] | None) -> Iterator[Mutant]:
    """Of the definitions that the subjects use. With no subjects named, of the whole file."""
    listing = read(source)
    if listing is None:
        return
    roots = listing.tree.body if subjects is None else _reachable(listing, subjects)
    nodes = (listing[node] for root in roots for node in ast.walk(root) if node in listing.nodes)
    seen = {listing.source}
    for here in sorted(nodes, key=lambda here: here.start):
        for edit in () if _is_wording(here) else (*slips(here), *_sabotage(here)):
            if (changed := edit.apply(listing.source)) not in seen:
                seen.add(changed)
                line = bisect_right(listing.starts, edit.start)
                yield Mutant(_NAMES[edit.kind], line, edit.start, edit.end, edit.text)


def _sabotage(here: SourceNode) -> Iterator[Edit]:
    """Changes that test the cases, but never repair anything."""
    match here.node:
        case ast.If(test=test) | ast.IfExp(test=test):
            for truth in ("True", "False"):
                yield here.listing[test].becomes(truth, CONDITION, RARE)
        case ast.Constant(value=str()):
            yield here.becomes(_CLOSING_QUOTE.sub(r"?\1", here.text), CONSTANT, RARE)


def _is_wording(here: SourceNode) -> bool:
    """A change in a contract, a message or a prompt makes no wrong solution."""
    return isinstance(here.node, ast.Assert) or any(
        isinstance(above.node, (ast.Assert, ast.Raise)) or called(above.node) == "input"
        for above in here.ancestors()
    )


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
