"""The commonest slips. Each turns right code into a mutant, and wrong code towards a repair."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from .edit import ARITHMETIC, CALL, COMPARISON, CONDITION, CONSTANT, FLOW, REMOVAL, Edit, Kind
from .listing import JUMPS, Place
from .precedence import ATOM, SIGN, binding

NEVER_A_REPAIR = 99.0
SYMBOLS: dict[type, str] = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitXor: "^",
}
_MISTAKEN_FOR = {
    "<": ("<=", ">"),
    "<=": ("<", ">=", "=="),
    ">": (">=", "<"),
    ">=": (">", "<=", "=="),
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "in": ("not in",),
    "not in": ("in",),
    "is": ("is not",),
    "is not": ("is",),
    "+": ("-",),
    "-": ("+",),
    "*": ("+",),
    "/": ("//",),
    "//": ("/",),
    "%": ("//",),
    "**": ("*",),
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_TIDYING = ("strip", "lstrip", "rstrip", "lower", "upper", "casefold")
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, *JUMPS)
_CLOSING_QUOTE = re.compile("('''|\"\"\"|'|\")$")
_OPERATOR = re.compile(r"(?:[\s)\\]|#.*)*(not\s+in|is\s+not|in|is|and|or|[-+*/%<>=!^&|@]+)")


def slips(place: Place) -> Iterator[Edit]:
    node, listing = place.node, place.listing
    if isinstance(node, _DROPPABLE):
        yield removal(place, 3)
    for left, symbol, kind in operators(place):
        for rank, other in enumerate(_MISTAKEN_FOR.get(symbol, ())):
            yield with_operator(left, other, kind, rank + (1 if kind is COMPARISON else 3))
    match node:
        case ast.BinOp(left=first, right=second) if type(node.op) in SYMBOLS:
            yield reduced_to(place, first, ARITHMETIC, 2.5)
            yield reduced_to(place, second, ARITHMETIC, 4)
        case ast.BoolOp(op=joint, values=values):
            word, other = ("and", "or") if isinstance(joint, ast.And) else ("or", "and")
            parts = [listing[value].operand(binding(node)) for value in values]
            yield place.becomes(f" {other} ".join(parts), CONDITION, 3, binding(node) - 1)
            for index in range(len(parts)):
                rest = f" {word} ".join(parts[:index] + parts[index + 1 :])
                yield place.becomes(rest, CONDITION, 3, binding(node))
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield reduced_to(place, operand, CONDITION, 2.5)
        case ast.If(test=test) | ast.IfExp(test=test):
            for truth in ("True", "False"):
                yield listing[test].becomes(truth, CONDITION, NEVER_A_REPAIR)
        case ast.Constant(value=bool(flag)):
            yield place.becomes(str(not flag), CONSTANT, 2.5)
        case ast.Constant(value=int(number) | float(number)):
            for near in (number + 1, number - 1):
                # `n - 0` is better written as `n`, which is another slip's change.
                is_idle = near == 0 and isinstance(place.parent, ast.BinOp)
                cost = NEVER_A_REPAIR if is_idle else 2.5
                yield place.becomes(repr(near), CONSTANT, cost, SIGN if near < 0 else ATOM)
        case ast.Constant(value=str()):
            yield place.becomes(_CLOSING_QUOTE.sub(r"?\1", place.text), CONSTANT, NEVER_A_REPAIR)
        case ast.Call(func=ast.Name(id=name) as function) if name in _OPPOSITES:
            yield listing[function].becomes(_OPPOSITES[name], CALL, 2)
        case ast.Call(func=ast.Attribute(attr=method, value=subject)) if method in _TIDYING:
            yield reduced_to(place, subject, CALL, 3)
        case ast.Break():
            yield place.becomes("continue", FLOW, 3)
        case ast.Continue():
            yield place.becomes("break", FLOW, 3)


def operators(place: Place) -> Iterator[tuple[Place, str, Kind]]:
    """Each operator of the node, with the operand to its left."""
    node = place.node
    if isinstance(node, ast.Compare):
        for left, comparison in zip([node.left, *node.comparators], node.ops, strict=False):
            yield place.listing[left], SYMBOLS[type(comparison)], COMPARISON
    elif isinstance(node, (ast.BinOp, ast.AugAssign)) and type(node.op) in SYMBOLS:
        left = node.left if isinstance(node, ast.BinOp) else node.target
        yield place.listing[left], SYMBOLS[type(node.op)], ARITHMETIC


def with_operator(left: Place, symbol: str, kind: Kind, cost: float) -> Edit:
    """Another operator after that operand."""
    source = left.listing.source
    found = _OPERATOR.match(source, left.end)
    assert found, "an operator follows its left operand"
    start = found.start(1)
    # The pattern also takes the sign of the right operand, as in `a<-1`.
    end = start + len(found[1][:1] + found[1][1:].rstrip("+-"))
    if isinstance(left.parent, ast.AugAssign):
        symbol += "="
    if symbol[0].isalpha():
        symbol = " " * (source[start - 1] != " ") + symbol + " " * (source[end] != " ")
    return Edit(cost, start, end, symbol, kind, left.line)


def reduced_to(place: Place, part: ast.expr, kind: Kind, cost: float) -> Edit:
    return place.becomes(place.listing[part].text, kind, cost, binding(part))


def removal(place: Place, cost: float) -> Edit:
    if len(place.block) > 1 and place.stands_alone:
        return Edit(cost, *place.rows, "", REMOVAL, place.line, place.height)
    return Edit(cost + 1.5, place.start, place.end, "pass", REMOVAL, place.line, place.height)
