"""What a change can be made of: the learner's own names and expressions, and the reference's."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from .listing import Listing, Place, Scope
from .precedence import ATOM, COMPARE, NOT, SIGN, SUM, binding
from .reference import Reference, Translation
from .shapes import COLLECTIONS, NUMBERS, SEQUENCES, Shapes, item, outer, shape_of

WORDS = re.compile(r"\w+|[<>=!]+")
_CONSTANTS = {"0": "int", "1": "int", "True": "bool", "False": "bool", "[]": "list", '""': "str"}
_LONGEST_PIECE = 80


class Piece(NamedTuple):
    """An expression that could stand in another's place."""

    text: str
    cost: float
    shape: str
    binds: int = ATOM
    role: str = ""
    """The part that it played where it was found."""


def likeness(words: set[str], others: set[str]) -> float:
    """From 0 for nothing in common to 1 for the same words."""
    return len(words & others) / max(len(words | others), 1)


def role_of(place: Place) -> str:
    parent = place.parent
    if place.field in ("test", "ifs") or isinstance(parent, ast.BoolOp):
        return "test"
    if isinstance(parent, ast.UnaryOp) and isinstance(parent.op, ast.Not):
        return "test"
    if place.field in ("iter", "slice", "args"):
        return place.field
    return "slice" if isinstance(parent, ast.Slice) else type(parent).__name__


def is_value(place: Place) -> bool:
    """Whether it is an expression that is read, and not a function's name or a slice."""
    node = place.node
    if not isinstance(node, ast.expr) or isinstance(node, (ast.Slice, ast.Starred)):
        return False
    return place.field != "func" and not isinstance(
        getattr(node, "ctx", None), (ast.Store, ast.Del)
    )


class Material:
    """For one function of the learner's."""

    def __init__(
        self, listing: Listing, scope: Scope, shapes: Shapes, reference: Reference
    ) -> None:
        self.listing, self.scope, self.shapes, self.reference = listing, scope, shapes, reference

    def shape(self, node: ast.AST) -> str:
        return shape_of(node, self.shapes)

    def named(self, place: Place, *types: str) -> list[str]:
        return [name for name in place.names() if outer(self.shapes.get(name, "")) in types]

    @cached_property
    def translation(self) -> Translation:
        return Translation(self.reference.model_for(self.scope), self.scope)

    @cached_property
    def top_level(self) -> list[str]:
        """The names that the file defines or imports."""
        names = list(self.listing.scopes[0].variables)
        for node in self.listing.places:
            if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
                names.append(node.name)
            elif isinstance(node, (ast.Import, ast.ImportFrom)):
                names += [alias.asname or alias.name for alias in node.names]
        return names

    def is_undefined(self, place: Place) -> bool:
        if not isinstance(place.node, ast.Name):
            return False
        name = place.node.id
        known = name in self.scope.variables or name in place.inner_names or name in self.top_level
        return not known and not hasattr(builtins, name)

    @cached_property
    def may_sort(self) -> bool:
        """An exercise that nobody solves by `sorted` is probably about doing without it."""
        sorts = {"sort", "sorted"} & self.reference.calls
        return bool(sorts or re.search(r"\.sort\b|\bsorted\(", self.listing.source))

    @cached_property
    def own_call(self) -> list[str]:
        """A plain function's call of itself, with its own parameters. Nothing for other scopes."""
        name, parameters = self.scope.name, self.scope.parameters
        return [f"{name}({', '.join(parameters)})"] if name.isidentifier() and parameters else []

    def pieces(self, place: Place, also: tuple[str, ...] = ()) -> Iterator[tuple[Piece, set[str]]]:
        """Those whose variables can have a value at that place, each with its words."""
        unbound = self.scope.variables.keys() - {*place.names(), *also}
        return ((piece, words) for piece, words in self._pieces if unbound.isdisjoint(words))

    @cached_property
    def guards(self) -> list[tuple[Piece, Piece]]:
        """Tests for an input that is empty or zero, each with its opposite."""
        found = []
        for name in self.scope.parameters or self.scope.variables:
            shape = outer(self.shapes.get(name, ""))
            if shape in COLLECTIONS:
                found.append((Piece(f"not {name}", 0, shape, NOT), Piece(name, 0, shape)))
            elif shape in NUMBERS:
                tests = (Piece(f"{name} {sign} 0", 1.5, shape, COMPARE) for sign in ("==", "!="))
                found.append((next(tests), next(tests)))
        return found

    @cached_property
    def borrowed_statements(self) -> list[tuple[Place, str, float]]:
        """The reference's short statements: where each stands, its code here, and its cost."""
        found, present = [], self.listing.source.replace(" ", "")
        for fragment in self.translation.model.fragments:
            node, breaks = fragment.place.node, fragment.marked.count("\n")
            if isinstance(node, ast.stmt) and breaks < 3 and not isinstance(node, ast.Return):
                for cost, names in self.translation.renamings(fragment)[:3]:
                    code = fragment.renamed(names)
                    is_there = code.replace(" ", "") in present
                    found.append((fragment.place, code, 5.5 + (breaks + cost) / 2 + 1.5 * is_there))
        return found

    @cached_property
    def _pieces(self) -> list[tuple[Piece, set[str]]]:
        cheapest: dict[str, Piece] = {}
        for piece in (*self._borrowed(), *self._own(), *self._plain()):
            known = cheapest.setdefault(piece.text.replace(" ", ""), piece)
            if piece.cost < known.cost:
                cheapest[piece.text.replace(" ", "")] = piece._replace(role=known.role)
        return [(piece, set(WORDS.findall(piece.text))) for piece in cheapest.values()]

    def _plain(self) -> Iterator[Piece]:
        yield from (Piece(text, 1, shape) for text, shape in _CONSTANTS.items())
        yield Piece("-1", 2, "int", SIGN)
        for name in self.scope.variables:
            shape = self.shapes.get(name, "")
            yield Piece(name, 0, shape)
            if outer(shape) in SEQUENCES:
                yield Piece(f"len({name})", 1, "int")
                yield Piece(f"len({name}) - 1", 2.5, "int", SUM)
                yield Piece(f"range(len({name}))", 1.5, "range", role="iter")
                yield Piece(f"len({name}) == 1", 2.5, "bool", COMPARE, "test")
                yield from (Piece(f"{name}[{end}]", 2.5, item(shape)) for end in (0, -1))
                for index in (n for n in self.scope.variables if self.shapes.get(n) == "int"):
                    yield Piece(f"{name}[{index}]", 2.5, item(shape))
                    for test in (f"len({name}) < {index}", f"{index} < len({name})"):
                        yield Piece(test, 2, "bool", COMPARE, "test")
            elif shape == "int":
                yield from (Piece(f"{name} {sign} 1", 2, shape, SUM) for sign in "+-")
                yield from (
                    Piece(f"{name} {test}", 2.5, "bool", COMPARE, "test")
                    for test in ("== 1", "> 0")
                )
        yield from (
            empty._replace(shape="bool", cost=1 + empty.cost, role="test")
            for empty, _ in self.guards
        )

    def _own(self) -> Iterator[Piece]:
        for place in self.scope.places:
            node, text = place.node, place.text
            is_short = len(text) < _LONGEST_PIECE and "\n" not in text
            if is_short and is_value(place) and not (place.inner_names or self.is_undefined(place)):
                cost = 1.5 + len(text) / 30
                yield Piece(place.operand(0), cost, self.shape(node), binding(node), role_of(place))

    def _borrowed(self) -> Iterator[Piece]:
        translation = self.translation
        for fragment in translation.model.fragments:
            place = fragment.place
            if not is_value(place) or place.inner_names or isinstance(place.node, ast.Name):
                continue
            if translation.model.bodies[0].marked == f"return {fragment.marked}":
                continue  # the whole solution would pass anywhere, and so says nothing about a line
            for cost, names in translation.renamings(fragment):
                shapes = {
                    f"_0_{theirs}_0_": self.shapes.get(own, "") for theirs, own in names.items()
                }
                shape = shape_of(place.node, shapes)
                yield Piece(
                    fragment.renamed(names),
                    0.5 + cost / 2,
                    shape,
                    binding(place.node),
                    role_of(place),
                )
