"""Matches code against a pattern, and fills in a replacement. Both are Python with holes.

A hole is a name in capitals. `A`, `B` and `C` stand for any expression, the names in `HOLE_TYPES`
for one of those types, and `*REST` for the other arguments of a call. A hole that only the
replacement has is filled with each variable of its type in turn.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator
from functools import cache
from itertools import product

from .listing import SourceNode
from .precedence import binding, needed
from .shapes import outer
from .vocabulary import Vocabulary

HOLE_TYPES = {
    "INT": ("int",),
    "FLOAT": ("float",),
    "NUMBER": ("int", "float"),
    "BOOL": ("bool",),
    "TEXT": ("str",),
    "LIST": ("list",),
    "TUPLE": ("tuple",),
    "DICT": ("dict",),
    "ITEMS": ("list", "tuple", "str"),
    "COLLECTION": ("list", "tuple", "str", "dict", "set"),
    "NONE": ("NoneType",),
}

Holes = dict[str, list[ast.AST]]
"""What each hole stands for. Only `REST` has more or less than one node."""


@cache
def tree_of(pattern: str) -> ast.AST:
    [statement] = ast.parse(pattern).body
    return statement.value if isinstance(statement, ast.Expr) else statement


def match(pattern: str, node: ast.AST) -> Holes | None:
    """By form alone, whatever the holes' types."""
    tree, holes = tree_of(pattern), Holes()
    may_match = type(tree) in (ast.Name, type(node))  # much quicker than the full comparison
    return holes if may_match and _matches(tree, node, holes) else None


def matching(patterns: tuple[str, ...], node: ast.AST) -> Iterator[tuple[str, Holes]]:
    for pattern in _by_type(patterns).get(type(node), ()):
        if (holes := match(pattern, node)) is not None:
            yield pattern, holes


@cache
def _by_type(patterns: tuple[str, ...]) -> dict[type, list[str]]:
    found: dict[type, list[str]] = {}
    for pattern in patterns:
        found.setdefault(type(tree_of(pattern)), []).append(pattern)
    return found


def _matches(pattern: object, node: object, holes: Holes) -> bool:
    match pattern, node:
        case ast.Name(id=hole), ast.expr() as part if hole.isupper():
            [earlier] = holes.setdefault(hole, [part])
            is_same = earlier is part or _plain(earlier) == _plain(part)
            return is_same and not isinstance(part, (ast.Slice, ast.Starred))
        case ast.Call(function, [*first, ast.Starred()]), ast.Call(other, given, keywords):
            holes["REST"] = [*given[len(first) :], *keywords]
            return _matches([function, *first], [other, *given[: len(first)]], holes)
        case ast.AST() as tree, _ if type(tree) is type(node):
            fields = (name for name in tree._fields if name not in ("ctx", "kind"))
            return all(_matches(getattr(tree, f), getattr(node, f), holes) for f in fields)
        case list(some), list(others) if len(some) == len(others):
            return all(_matches(one, other, holes) for one, other in zip(some, others, strict=True))
    return type(pattern) is type(node) and pattern == node


def _plain(node: ast.AST) -> str:
    return ast.dump(node).replace("Store()", "Load()")


def doubt(holes: Holes, words: Vocabulary) -> int | None:
    """How many typed holes hold a value of unknown type. None if one is known not to fit."""
    found = {hole: outer(words.shape(holes[hole][0])) for hole in holes if hole in HOLE_TYPES}
    if any(shape and shape not in HOLE_TYPES[hole] for hole, shape in found.items()):
        return None
    return list(found.values()).count("")


def filled(
    replacement: str, holes: Holes, here: SourceNode, words: Vocabulary
) -> Iterator[tuple[str, int]]:
    """Each text that the replacement can be here, with how tightly it binds."""
    listing, tree, gaps = here.listing, tree_of(replacement), _gaps(replacement)
    is_bare = isinstance(tree, ast.Name) and tree.id in holes
    binds = binding(holes[replacement][0] if is_bare else tree)
    free = list(dict.fromkeys(gap.id for gap, _ in gaps if gap.id not in holes))
    for chosen in product(*(words.variables(here, *HOLE_TYPES[hole]) for hole in free)):
        text = replacement
        for gap, needs in gaps:
            before, after = text[: gap.col_offset], text[gap.end_col_offset :]
            if gap.id in free:
                text = before + chosen[free.index(gap.id)] + after
            elif gap.id == "REST":
                rest = "".join(f", {listing.text_of(node)}" for node in holes["REST"])
                text = before.removesuffix("*").removesuffix(", ") + rest + after
                text = text.replace("(, ", "(") if before.endswith("(*") else text
            else:
                text = before + listing[holes[gap.id][0]].operand(needs) + after
        yield text, binds


@cache
def _gaps(replacement: str) -> list[tuple[ast.Name, int]]:
    """Its holes from last to first, each with the binding that is needed there."""
    gaps = [
        (node, needed(parent, field))
        for parent in ast.walk(ast.parse(replacement))
        for field, value in ast.iter_fields(parent)
        for node in (value if isinstance(value, list) else [value])
        if isinstance(node, ast.Name) and node.id.isupper()
    ]
    return sorted(gaps, key=lambda gap: -gap[0].col_offset)
