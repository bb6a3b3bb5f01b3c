"""How tightly expressions bind, so that a change adds only the parentheses that it needs."""

from __future__ import annotations

import ast

LOOSE, CHOICE, OR, AND, NOT, COMPARE, BITS, SUM, PRODUCT, SIGN, POWER, ATOM = range(12)

_OPERATORS: dict[type, int] = {
    ast.Or: OR,
    ast.And: AND,
    ast.Not: NOT,
    ast.Add: SUM,
    ast.Sub: SUM,
    ast.Mult: PRODUCT,
    ast.Div: PRODUCT,
    ast.FloorDiv: PRODUCT,
    ast.Mod: PRODUCT,
    ast.USub: SIGN,
    ast.UAdd: SIGN,
    ast.Invert: SIGN,
    ast.Pow: POWER,
}
_NODES: dict[type, int] = {
    ast.Compare: COMPARE,
    ast.IfExp: CHOICE,
    ast.Lambda: CHOICE,
    ast.NamedExpr: LOOSE,
    ast.Yield: LOOSE,
}


def binding(node: ast.AST) -> int:
    if isinstance(node, (ast.BinOp, ast.BoolOp, ast.UnaryOp)):
        return _OPERATORS.get(type(node.op), BITS)
    return _NODES.get(type(node), ATOM)


def needed(parent: ast.AST, field: str) -> int:
    """The loosest binding that may stand in that field without parentheses."""
    if isinstance(parent, (ast.Attribute, ast.Subscript, ast.Starred)) and field == "value":
        return ATOM
    if isinstance(parent, (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Compare, ast.IfExp)):
        groups_to_the_left = field == "left" and binding(parent) in (SUM, PRODUCT)
        return binding(parent) + (not groups_to_the_left and not isinstance(parent, ast.BoolOp))
    if isinstance(parent, ast.comprehension):
        return OR
    return ATOM if field == "func" else CHOICE


def enclosed(text: str, has: int, needs: int) -> str:
    return text if has >= needs else f"({text})"
