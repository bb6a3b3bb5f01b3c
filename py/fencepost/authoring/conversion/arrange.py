"""Gives each case its concept, and chooses the examples."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from ...exercise.case_file import DEFAULT_CONCEPT
from .drafts import Draft
from .library import Library
from .lines import TRACEBACK, Line
from .solution import Solution
from .starter import is_exception
from .syntax import bound, outer_names, walk

FEWEST_EXAMPLES = 3
_SHORT = 400


def subject_of(draft: Draft, solution: Solution, library: Library) -> str:
    """The function or class whose result the draft's last line looks at."""
    classes = [node for node in solution.tree.body if isinstance(node, ast.ClassDef)]
    candidates = set(solution.definitions) - {c.name for c in classes if is_exception(c, solution)}
    statements = [line.statement for line in draft.forms[0]]
    seen: set[ast.AST] = set()

    def origins(node: ast.AST) -> Iterator[str]:
        seen.add(node)
        names = [name.id for name in outer_names(node) if isinstance(name.ctx, ast.Load)]
        for name in names:
            if name in candidates:
                yield name
            sources = [s for s in reversed(statements) if name in bound(s)] or library.needed(
                [name]
            )
            yield from (found for s in sources if s not in seen for found in origins(s))

    return next((name for node in reversed(statements) for name in origins(node)), DEFAULT_CONCEPT)


def attributes_in(*nodes: ast.AST) -> set[str]:
    return {node.attr for node in walk(nodes) if isinstance(node, ast.Attribute)}


def is_short(lines: Sequence[Line]) -> bool:
    return sum(len(line.code + line.output) for line in lines) <= _SHORT


def choose_examples(
    drafts: Sequence[Draft], concepts: Sequence[str], solution: Solution
) -> set[str]:
    """One for each function, method and required message, since a learner cannot guess those."""
    classes = [node for node in solution.tree.body if isinstance(node, ast.ClassDef)]
    methods = bound(*(member for node in classes for member in node.body))
    pairs = sorted(
        zip(drafts, concepts, strict=True), key=lambda pair: not is_short(pair[0].forms[0])
    )
    shown: set[str] = set()
    chosen: set[str] = set()
    for draft, concept in pairs:
        lines = draft.forms[0]
        features = {concept, *(line.output for line in lines if TRACEBACK in line.output)}
        features |= attributes_in(*(line.statement for line in lines)) & methods
        features |= {f"{concept} returns"} if TRACEBACK not in lines[-1].output else set()
        if not features <= shown:
            shown |= features
            chosen.add(draft.name)
    for draft, _ in pairs:
        if len(chosen) < min(FEWEST_EXAMPLES, len(drafts) // 2):
            chosen.add(draft.name)
    return chosen
