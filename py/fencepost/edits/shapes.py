"""A guess at an expression's type, from the types that variables had in a real run.

A shape is a type's name, then the shapes of its items: `list tuple str`. An empty one is unknown.
"""

from __future__ import annotations

import ast
from collections.abc import Mapping

from .listing import called

Shapes = Mapping[str, str]
"""By variable."""

_FUNCTIONS_BY_RESULT = {
    "int": "len int count index find ord sum abs",
    "float": "float",
    "str": "str input join strip lower upper replace format",
    "bool": "any all bool isinstance startswith endswith",
    "NoneType": "append extend insert remove sort reverse print",
    "dict": "dict",
    "enumerate": "enumerate",
    "range int": "range",
    "list str": "split",
}
_GIVES = {name: shape for shape, names in _FUNCTIONS_BY_RESULT.items() for name in names.split()}
_HOLDS_ITEMS = {"list": "list", "sorted": "list", "tuple": "tuple", "set": "set"}
_DISPLAYS: dict[type, str] = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Tuple: "tuple",
    ast.Set: "set",
    ast.Dict: "dict",
    ast.DictComp: "dict",
    ast.JoinedStr: "str",
    ast.Compare: "bool",
    ast.BoolOp: "bool",
    ast.Lambda: "function",
}


def outer(shape: str) -> str:
    return shape.partition(" ")[0]


def item(shape: str) -> str:
    return "str" if shape == "str" else shape.partition(" ")[2]


def alike(one: str, other: str) -> bool:
    """False only when both are known, and a value of one could hardly stand for the other."""
    one, other = outer(one), outer(other)
    pair = {one, other}
    return one == other or "" in pair or pair == {"int", "float"} or pair == {"list", "tuple"}


def shape_of(node: ast.AST, shapes: Shapes) -> str:
    if isinstance(node, ast.Name):
        return shapes.get(node.id, "")
    if isinstance(node, ast.Constant):
        return type(node.value).__name__
    if isinstance(node, ast.Subscript):
        whole = shape_of(node.value, shapes)
        return whole if isinstance(node.slice, ast.Slice) else item(whole)
    if isinstance(node, ast.BinOp):
        return shape_of(node.left, shapes) or shape_of(node.right, shapes)
    if isinstance(node, ast.UnaryOp):
        return "bool" if isinstance(node.op, ast.Not) else shape_of(node.operand, shapes)
    if isinstance(node, ast.Call):
        name = called(node)
        first = shape_of(node.args[0], shapes) if node.args else ""
        if name in _HOLDS_ITEMS:
            return f"{_HOLDS_ITEMS[name]} {item(first)}".strip()
        if name in ("min", "max"):
            return item(first) if len(node.args) == 1 else first
        return _GIVES.get(name, "")
    return _DISPLAYS.get(type(node), "")
