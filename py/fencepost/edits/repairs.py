"""All the edits that might repair a learner's file, made when their lines are first asked for."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace

from .borrowed import Borrower
from .edit import Edit
from .listing import Listing, Scope, SourceNode, called
from .moves import moves
from .names import other_names, other_parameters
from .rules import by_rules
from .shapes import Shapes
from .slips import RARER_SWAPS, other_operators, slips
from .statements import other_statements
from .vocabulary import Vocabulary

_PLACEHOLDERS = {"None", "...", "True", "False", "0", "0.0", "-1", "''", "[]", "()", "{}"}


class PossibleEdits:
    def __init__(
        self, listing: Listing, subjects: Collection[str], reference: Listing | None
    ) -> None:
        self.made = 0
        self._scopes = [scope for scope in listing.scopes if not _is_unwritten(scope)]
        self._words = {scope: Vocabulary(listing, scope, {}, subjects) for scope in self._scopes}
        self._borrowers = {s: Borrower(reference, s) for s in self._scopes if reference}
        self._known: dict[SourceNode, list[Edit]] = {}

    def learn(self, shapes: Mapping[str, Shapes]) -> None:
        """The types that a run has shown, by function. Edits that depend on them are made again."""
        for scope, words in self._words.items():
            seen = shapes.get(scope.name, {})
            news = {
                name: shape
                for name, shape in seen.items()
                if name in scope.variables and _says_more(shape, words.shapes.get(name, ""))
            }
            if news:
                self._words[scope] = replace(words, shapes={**words.shapes, **news})
                self._known = {k: v for k, v in self._known.items() if k.scope is not scope}

    def of_lines(self, lines: Collection[int]) -> Iterator[Edit]:
        """Those that matter when these lines run, and those to a function's header."""
        for scope, words in self._words.items():
            yield from other_parameters(words)
            for here in scope.nodes:
                # A statement may need to move just because it does not run.
                if here.line in lines or isinstance(here.node, ast.stmt):
                    yield from (edit for edit in self._edits(here) if edit.line in lines)

    def _edits(self, here: SourceNode) -> list[Edit]:
        if here not in self._known:
            is_prompt = any(called(above.node) == "input" for above in here.ancestors())
            edits = () if is_prompt else self._make(here, self._words[here.scope])
            source = here.listing.source
            self._known[here] = [e for e in edits if e.text != source[e.start : e.end]]
            self.made += len(self._known[here])
        return self._known[here]

    def _make(self, here: SourceNode, words: Vocabulary) -> Iterator[Edit]:
        yield from slips(here)
        yield from other_operators(here, RARER_SWAPS)
        yield from by_rules(here, words)
        yield from other_names(here, words)
        if isinstance(here.node, ast.stmt):
            yield from moves(here)
            yield from other_statements(here, words)
        if here.scope in self._borrowers:
            yield from self._borrowers[here.scope].edits(here)


def _says_more(shape: str, known: str) -> bool:
    """`list int` says more than `list`, and anything says more than `NoneType`."""
    return shape != known and (known == "NoneType" or shape.startswith(known))


def _is_unwritten(scope: Scope) -> bool:
    """Whether it is a function that holds only placeholders. Writing it is the learner's work."""
    return scope.is_function and all(_is_placeholder(each.node) for each in scope.statements)


def _is_placeholder(node: ast.AST) -> bool:
    if isinstance(node, (ast.Return, ast.Expr)):
        return node.value is None or ast.unparse(node.value) in _PLACEHOLDERS
    return isinstance(node, (ast.Pass, ast.Raise))
