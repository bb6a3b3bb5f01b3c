"""Rewrites a file so that each condition reports what it compared and what came of it.

Every operand is still evaluated once, in its order, and only when Python would evaluate it.
"""

from __future__ import annotations

import ast
import sys
from collections.abc import Callable
from dataclasses import dataclass

from .record_values import LEFT_OUT, shown

OPERAND_CHARACTERS = 80
SOURCE_CHARACTERS = 200

_SAW = "__fencepost_saw__"
_COMPARED = "__fencepost_compared__"
_TESTED = "__fencepost_tested__"
_NEGATED = "__fencepost_negated__"

_SIGNS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.In: "in",
    ast.NotIn: "not in",
}


Noted = tuple[str, str, bool, bool]
"""A condition as written, the same with its values, its result, and whether it gave a `bool`."""


@dataclass(frozen=True)
class _Condition:
    source: str
    words: tuple[str, ...] = ()
    """Of a comparison: its operands as written, with the signs between them."""
    hides_value: bool = False
    """True of `names or default`, whose operands have been turned into `bool` when it is seen."""


class Conditions:
    def __init__(self, note: Callable[[Noted], None]) -> None:
        self.hooks = {
            _SAW: self._saw,
            _COMPARED: self._compared,
            _TESTED: self._tested,
            _NEGATED: self._negated,
        }
        """What a rewritten file calls."""
        self.watched = False
        self._conditions: list[_Condition] = []
        self._note = note
        self._operands: dict[tuple[int, int], dict[int, str]] = {}
        """By frame, as an operand may call the function that it is in."""

    def rewritten(self, tree: ast.AST, source: str) -> ast.AST:
        """Changes the tree, which is of that source or of a part of it."""
        changed: ast.AST = _Rewriter(source, self._conditions).visit(tree)
        return ast.fix_missing_locations(changed)

    def _saw(self, number: int, position: int, value: object) -> object:
        if self.watched:
            key = id(sys._getframe(1)), number
            self._operands.setdefault(key, {})[position] = shown(value, OPERAND_CHARACTERS)
        return value

    def _compared(self, number: int, result: object) -> object:
        seen = self._operands.pop((id(sys._getframe(1)), number), {})
        if self.watched and type(result) is bool:
            condition = self._conditions[number]
            values = " ".join(seen.get(at, word) for at, word in enumerate(condition.words))
            self._note((condition.source, values, result, True))
        return result

    def _tested(self, number: int, value: object) -> bool:
        result = bool(value)
        if self.watched:
            condition = self._conditions[number]
            values = "" if value is result else shown(value, OPERAND_CHARACTERS)
            is_bool = value is result and not condition.hides_value
            self._note((condition.source, values, result, is_bool))
        return result

    def _negated(self, number: int, value: object) -> bool:
        result = not value
        if self.watched:
            values = f"not {shown(value, OPERAND_CHARACTERS)}"
            self._note((self._conditions[number].source, values, result, True))
        return result


class _Rewriter(ast.NodeTransformer):
    def __init__(self, source: str, conditions: list[_Condition]) -> None:
        self._lines = source.encode().splitlines()
        self._conditions = conditions

    def visit_If(self, node: ast.If | ast.While | ast.IfExp | ast.Assert) -> ast.AST:
        test, node.test = self._test(node.test), ast.Constant(None)
        self.generic_visit(node)
        node.test = test
        return node

    visit_While = visit_IfExp = visit_Assert = visit_If

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        node.iter = self.visit(node.iter)
        node.ifs = [self._test(test) for test in node.ifs]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        words = [self._written(node.left)]
        for sign, operand in zip(node.ops, node.comparators, strict=True):
            words += [_SIGNS[type(sign)], self._written(operand)]
        number = self._add(_Condition(self._written(node), tuple(words)))
        node.left, *node.comparators = (
            operand
            if isinstance(operand, ast.Constant)
            else _call(_SAW, self.visit(operand), number, 2 * position)
            for position, operand in enumerate([node.left, *node.comparators])
        )
        return _call(_COMPARED, node, number)

    def _test(self, node: ast.expr) -> ast.expr:
        source = self._written(node)
        match node:
            case ast.Constant():
                return node
            case ast.Compare():
                return self.visit_Compare(node)
            case ast.BoolOp():
                number = self._add(_Condition(source, hides_value=not _gives_bool(node)))
                node.values = [self._test(value) for value in node.values]
                return _call(_TESTED, node, number)
            case ast.UnaryOp(ast.Not(), ast.BoolOp() as operand):
                node.operand = self._test(operand)
            case ast.UnaryOp(ast.Not(), operand):
                return _call(_NEGATED, self.visit(operand), self._add(_Condition(source)))
            case _:
                node = self.visit(node)
        return _call(_TESTED, node, self._add(_Condition(source)))

    def _add(self, condition: _Condition) -> int:
        self._conditions.append(condition)
        return len(self._conditions) - 1

    def _written(self, node: ast.expr) -> str:
        if node.end_lineno == node.lineno:
            text = self._lines[node.lineno - 1][node.col_offset : node.end_col_offset].decode()
        else:
            text = ast.unparse(node)
        return text[:SOURCE_CHARACTERS] + LEFT_OUT * (len(text) > SOURCE_CHARACTERS)


def _gives_bool(node: ast.expr) -> bool:
    match node:
        case ast.BoolOp():
            return all(map(_gives_bool, node.values))
        case ast.Compare() | ast.UnaryOp(ast.Not()):
            return True
    return False


def _call(name: str, value: ast.expr, *numbers: int) -> ast.expr:
    arguments = [*(ast.Constant(number) for number in numbers), value]
    return ast.copy_location(ast.Call(ast.Name(name, ast.Load()), arguments, []), value)
