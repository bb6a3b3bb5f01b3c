"""Finds a `while` loop's bystanders: the variables that cannot end it, however they change."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult)
_NUMBERS = (int, float)
_NOWHERE = ""
_GIVEN_BYSTANDERS = {"print", "len", "str", "append", "__setitem__"} | {
    f"__{side}{operation}__" for side in ("", "r", "i") for operation in ("add", "sub", "mul")
}


@lru_cache(1)
def plain_loops(source: str) -> list[ast.While]:
    """None in a file with a function of its own that a bystander could be handed to unseen."""
    nodes = list(ast.walk(ast.parse(source)))
    if any(isinstance(node, ast.FunctionDef) and node.name in _GIVEN_BYSTANDERS for node in nodes):
        return []
    return [node for node in nodes if isinstance(node, ast.While)]


def bystanders(loop: ast.While, values: Mapping[str, Any]) -> set[str]:
    """Those whose values go only into one another, or are printed. `values` are the variables'."""
    goes_into = dict.fromkeys(_past_its_bound(loop, values), _NOWHERE)
    for statement in ast.walk(loop):
        goes_into.update(_flows(statement))
    uses = [node for node in ast.walk(loop) if isinstance(node, ast.Name)]
    needed = {use.id for use in uses if use not in goes_into}
    while more := {use.id for use in uses if goes_into.get(use) in needed} - needed:
        needed |= more
    return {use.id for use in uses} - needed


def _flows(statement: ast.AST) -> dict[ast.Name, str]:
    """The names that only hand their value on, each with the variable that gets it."""
    match statement:
        case ast.AugAssign(target, op, value) if isinstance(op, _ARITHMETIC):
            values = [value]
        case ast.Assign([target], value):
            values = [value]
        case ast.Expr(ast.Call(ast.Attribute(target, "append"), arguments)):
            values = arguments
        case ast.Expr(ast.Call(ast.Name("print"), arguments)):
            return {name: _NOWHERE for each in arguments for name in _operands(each)}
        case _:
            return {}
    match target:
        case (ast.Name(variable) as holder) | ast.Subscript(ast.Name(variable) as holder):
            return {name: variable for part in [holder, *values] for name in _operands(part)}
    return {}


def _operands(node: ast.expr) -> Iterator[ast.Name]:
    """Not in a subscript, a division or a condition, where a later value could fail or branch."""
    parts: list[ast.expr] = []
    match node:
        case ast.Name():
            yield node
        case ast.BinOp(left, op, right) if isinstance(op, _ARITHMETIC):
            parts = [left, right]
        case ast.FormattedValue(part):
            parts = [part]
        case ast.Call(ast.Name("len" | "str"), items) | ast.JoinedStr(items):
            parts = items
        case ast.List(items) | ast.Tuple(items):
            parts = items
    for each in parts:
        yield from _operands(each)


def _past_its_bound(loop: ast.While, values: Mapping[str, Any]) -> Iterator[ast.Name]:
    """The `i` of `while i < n` or `while i != n`, when the loop only moves it away from `n`."""
    match loop.test:
        case ast.Compare(ast.Name(name) as counter, [comparison], [bound]):
            direction = _direction(loop, name)
            if isinstance(comparison, ast.NotEq):
                start, end = values.get(name), _fixed_value(bound, loop, values)
                are_numbers = type(start) in _NUMBERS and type(end) in _NUMBERS
                is_away = are_numbers and direction * (start - end) > 0
            else:
                ways = {ast.Lt: -1, ast.LtE: -1, ast.Gt: 1, ast.GtE: 1}
                is_away = ways.get(type(comparison)) == direction
            if is_away:
                yield counter


def _direction(loop: ast.While, name: str) -> int:
    """1 if the loop only ever raises the variable, -1 if it only lowers it, and else 0."""
    moves: dict[ast.expr, ast.operator] = {}
    for node in ast.walk(loop):
        match node:  # a constant has no sign
            case ast.AugAssign(target, op, ast.Constant()):
                moves[target] = op
            case ast.Assign([target], ast.BinOp(ast.Name(old), op, ast.Constant())) if old == name:
                moves[target] = op
    ways = {type(moves.get(store)) for store in _stores(loop, name)}
    return (ways == {ast.Add}) - (ways == {ast.Sub})


def _fixed_value(node: ast.expr, loop: ast.While, values: Mapping[str, Any]) -> Any:
    match node:
        case ast.Name(name) if not _stores(loop, name):
            return values.get(name)
        case ast.Constant() | ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return ast.literal_eval(node)
    return None


def _stores(loop: ast.While, name: str) -> list[ast.Name]:
    names = (node for node in ast.walk(loop) if isinstance(node, ast.Name))
    return [node for node in names if node.id == name and isinstance(node.ctx, ast.Store)]
