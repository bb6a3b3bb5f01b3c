"""Small wrong versions of a reference, each one change away from it."""

from __future__ import annotations

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ..text import Text

COMPARISON = Text("comparison", "비교")
ARITHMETIC = Text("arithmetic", "산술")
CONDITION = Text("condition", "조건")
CONSTANT = Text("constant", "상수")
CALL = Text("call", "호출")
STATEMENT = Text("dropped statement", "빠진 문장")
FLOW = Text("control flow", "제어 흐름")
KINDS = (COMPARISON, ARITHMETIC, CONDITION, CONSTANT, CALL, STATEMENT, FLOW)

_COMPARISONS: dict[type, list[type[ast.cmpop]]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.Eq, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.Eq, ast.LtE],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
_OPERATORS: dict[type, type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Add,
    ast.Div: ast.FloorDiv,
    ast.FloorDiv: ast.Div,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any", "sorted": "list"}
_TIDYING = ("strip", "lstrip", "rstrip", "lower", "upper", "casefold")
_DROPPABLE = (ast.Assign, ast.AugAssign, ast.Expr, ast.Return, ast.Raise, ast.Break, ast.Continue)
# Changing these alters a message or a type hint, never a result.
_INERT_FIELDS = ("annotation", "returns", "exc", "cause", "msg")


@dataclass(frozen=True)
class Mutant:
    kind: Text
    line: int
    before: str
    after: str
    source: str


def mutants(source: str, function: str) -> Iterator[Mutant]:
    tree = ast.parse(source)
    seen = {ast.unparse(tree)}
    for root in _reachable(tree, function):
        for holder, key, node in _places(root):
            for kind, changed in _changes(node):
                holder[key] = ast.copy_location(changed, node)
                mutated = ast.unparse(ast.fix_missing_locations(tree))
                holder[key] = node
                if mutated not in seen:
                    seen.add(mutated)
                    yield Mutant(kind, node.lineno, _head(node), _head(changed), mutated)


def _head(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def _reachable(tree: ast.Module, function: str) -> list[ast.stmt]:
    """The function, and the top-level definitions that it uses."""
    wanted, size = {function}, 0
    found: list[ast.stmt] = []
    while size != len(wanted):
        size = len(wanted)
        found = [statement for statement in tree.body if _defines(statement) & wanted]
        wanted |= {n.id for s in found for n in ast.walk(s) if isinstance(n, ast.Name)}
    return found


def _defines(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


def _places(parent: ast.AST) -> Iterator[tuple[Any, Any, ast.expr | ast.stmt]]:
    """Each node below, with the container and key under which it can be replaced."""
    for name, value in ast.iter_fields(parent):
        if name in _INERT_FIELDS:
            continue
        is_list = isinstance(value, list)
        for key, node in enumerate(value) if is_list else [(name, value)]:
            is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
            if isinstance(node, ast.AST) and not is_docstring:
                if isinstance(node, ast.expr | ast.stmt):
                    yield value if is_list else vars(parent), key, node
                yield from _places(node)


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _changes(node: ast.AST) -> Iterator[tuple[Text, ast.AST]]:
    if isinstance(node, _DROPPABLE):
        yield STATEMENT, ast.Pass()
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in _COMPARISONS[type(op)]:
                    yield COMPARISON, _with(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.BinOp(op=operator) | ast.AugAssign(op=operator) if type(operator) in _OPERATORS:
            yield ARITHMETIC, _with(node, op=_OPERATORS[type(operator)]())
            if isinstance(node, ast.BinOp):
                yield from ((ARITHMETIC, copy.copy(side)) for side in (node.left, node.right))
        case ast.BoolOp(op=joint, values=values):
            yield CONDITION, _with(node, op=ast.Or() if isinstance(joint, ast.And) else ast.And())
            for index in range(len(values)):
                yield CONDITION, _with(node, values=values[:index] + values[index + 1 :])
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            yield CONDITION, copy.copy(operand)
        case ast.If() | ast.IfExp():
            yield from ((CONDITION, _with(node, test=ast.Constant(v))) for v in (True, False))
        case ast.Constant(value=bool(truth)):
            yield CONSTANT, ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield from ((CONSTANT, ast.Constant(number + step)) for step in (1, -1))
        case ast.Constant(value=str(words)):
            yield CONSTANT, ast.Constant(words + "?")
        case ast.Call(func=ast.Name(id=name)) if name in _OPPOSITES:
            yield CALL, _with(node, func=ast.Name(_OPPOSITES[name], ast.Load()))
        case ast.Call(func=ast.Attribute(attr=method, value=subject)) if method in _TIDYING:
            yield CALL, copy.copy(subject)
        case ast.Break():
            yield FLOW, ast.Continue()
        case ast.Continue():
            yield FLOW, ast.Break()
