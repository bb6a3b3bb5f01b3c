"""The commonest slips. Each turns right code into a mutant, and wrong code towards a repair."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Mapping

from .edit import COMMON, LIKELY, OBVIOUS, RARE, UNCOMMON, Edit
from .kinds import ARITHMETIC, CALL, COMPARISON, CONDITION, CONSTANT, FLOW, REMOVAL, Kind
from .listing import JUMPS, SourceNode
from .precedence import ATOM, SIGN, binding

Swaps = Mapping[str, Mapping[str, int]]
"""For each operator, those that it is mistaken for, with the cost."""

USUAL_SWAPS: Swaps = {
    "<": {"<=": OBVIOUS, ">": LIKELY},
    "<=": {"<": OBVIOUS, ">=": LIKELY, "==": COMMON},
    ">": {">=": OBVIOUS, "<": LIKELY},
    ">=": {">": OBVIOUS, "<=": LIKELY, "==": COMMON},
    "==": {"!=": OBVIOUS, "<=": LIKELY, ">=": LIKELY},
    "!=": {"==": OBVIOUS, "<": LIKELY, ">": LIKELY},
    "in": {"not in": OBVIOUS},
    "not in": {"in": OBVIOUS},
    "is": {"is not": OBVIOUS},
    "is not": {"is": OBVIOUS},
    "+": {"-": LIKELY},
    "-": {"+": LIKELY},
    "*": {"+": COMMON},
    "/": {"//": LIKELY},
    "//": {"/": LIKELY},
    "%": {"//": COMMON},
    "**": {"*": COMMON},
}
RARER_SWAPS: Swaps = {
    "<": {">=": COMMON, "==": UNCOMMON, "!=": UNCOMMON},
    "<=": {">": COMMON},
    ">": {"<=": COMMON, "==": UNCOMMON, "!=": COMMON},
    ">=": {"<": COMMON},
    "==": {"<": UNCOMMON, ">": UNCOMMON, "in": COMMON},
    "!=": {"not in": COMMON},
    "in": {"==": UNCOMMON},
    "not in": {"!=": UNCOMMON},
    "is": {"==": LIKELY},
    "is not": {"!=": LIKELY},
    "+": {"*": COMMON},
    "*": {"**": COMMON, "/": COMMON},
    "/": {"%": COMMON, "*": COMMON},
    "//": {"%": COMMON},
    "^": {"**": OBVIOUS},
}
"""These repair code, but would make mutants that nobody writes."""

_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_TIDYING = ("strip", "lstrip", "rstrip", "lower", "upper", "casefold")
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.BitXor)
_OPERATOR = re.compile(
    r"(?:[\s)\\]|#.*)*(not\s+in|is\s+not|in|is|[<>=!]=|\*\*|//|<<|>>|[-+*/%<>^&|@])"
)


def slips(here: SourceNode) -> Iterator[Edit]:
    node = here.node
    if isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr, *JUMPS)):
        yield removal(here, COMMON)
    yield from other_operators(here, USUAL_SWAPS)
    match node:
        case ast.BinOp(left=first, right=second) if isinstance(node.op, _ARITHMETIC):
            yield _reduced_to(here, first, ARITHMETIC, COMMON)
            yield _reduced_to(here, second, ARITHMETIC, RARE)
        case ast.BoolOp():
            yield from _other_conditions(here, node)
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield _reduced_to(here, operand, CONDITION, LIKELY)
        case ast.Constant(value=bool(flag)):
            yield here.becomes(str(not flag), CONSTANT, LIKELY)
        case ast.Constant(value=int(number) | float(number)):
            for near in (number + 1, number - 1):
                yield here.becomes(repr(near), CONSTANT, LIKELY, SIGN if near < 0 else ATOM)
        case ast.Call(func=ast.Name(id=name) as function) if name in _OPPOSITES:
            yield here.listing[function].becomes(_OPPOSITES[name], CALL, LIKELY)
        case ast.Call(func=ast.Attribute(attr=method, value=subject)) if method in _TIDYING:
            yield _reduced_to(here, subject, CALL, COMMON)
        case ast.Break():
            yield here.becomes("continue", FLOW, COMMON)
        case ast.Continue():
            yield here.becomes("break", FLOW, COMMON)


def other_operators(here: SourceNode, swaps: Swaps) -> Iterator[Edit]:
    match here.node:
        case ast.Compare(left=first, comparators=others):
            operands, kind = [first, *others[:-1]], COMPARISON
        case ast.BinOp(left=first) | ast.AugAssign(target=first):
            operands, kind = [first], ARITHMETIC
        case _:
            return
    source = here.listing.source
    for left in filter(None, map(here.listing.nodes.get, operands)):
        found = _OPERATOR.match(source, left.end)
        assert found, "an operator follows its left operand"
        start, end = found.span(1)
        for symbol, cost in swaps.get(" ".join(found[1].split()), {}).items():
            if symbol[0].isalpha():
                symbol = " " * (source[start - 1] != " ") + symbol + " " * (source[end] != " ")
            yield Edit(start, end, symbol, kind, cost, here.line)


def removal(statement: SourceNode, cost: float) -> Edit:
    line, size = statement.line, statement.height
    if len(getattr(statement.parent, statement.field)) > 1 and statement.stands_alone:
        return Edit(statement.top, statement.bottom, "", REMOVAL, cost, line, size)
    return Edit(statement.start, statement.end, "pass", REMOVAL, cost, line, size)


def without_operand(here: SourceNode, index: int) -> Edit:
    """Of an `and` or an `or`."""
    assert isinstance(here.node, ast.BoolOp)
    word, binds = " and " if isinstance(here.node.op, ast.And) else " or ", binding(here.node)
    kept = (value for number, value in enumerate(here.node.values) if number != index)
    text = word.join(here.listing[value].operand(binds) for value in kept)
    return here.becomes(text, CONDITION, UNCOMMON, binds)


def _other_conditions(here: SourceNode, node: ast.BoolOp) -> Iterator[Edit]:
    other = " or " if isinstance(node.op, ast.And) else " and "
    parts = [here.listing[value].operand(binding(node)) for value in node.values]
    yield here.becomes(other.join(parts), CONDITION, LIKELY, binding(node) - 1)
    yield from (without_operand(here, index) for index in range(len(parts)))


def _reduced_to(here: SourceNode, part: ast.expr, kind: Kind, cost: float) -> Edit:
    return here.becomes(here.listing[part].text, kind, cost, binding(part))
