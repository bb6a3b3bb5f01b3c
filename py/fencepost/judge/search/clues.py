"""What the reference's source says about its inputs: constants, type hints and `assert`s."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...model.snippet import RUN_PROGRAM, Key
from .chance import lucky_names

_ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
_OPENING = re.compile(r"\b(open|Path|connect)\(")
_HINTED: dict[str, list[Any]] = {"bool": [False, True], "float": [0.5]}


@dataclass(frozen=True)
class Parameter:
    name: str = ""
    hinted: Sequence[Any] = ()
    """Values that its type hint allows, whether or not a case has them."""
    asserted: bool = False


class Clues:
    def __init__(self, source: str) -> None:
        tree = ast.parse(source)
        nodes = list(ast.walk(tree))
        classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
        self._functions = _functions(nodes) | {
            each.name: init for each in classes if (init := _functions(each.body).get("__init__"))
        }
        self.callees = {*self._functions, *(each.name for each in classes), RUN_PROGRAM}
        self._comparisons = [node for node in nodes if isinstance(node, ast.Compare)]
        self.bounds = sorted({*_bounds(self._comparisons, _named_constants(nodes))})
        """Numbers that something is ordered against, so that both sides of them are meant."""
        self.choices = {*_choices(self._comparisons)}
        """What a variable is tested for, as a menu tests what was typed."""
        self.reads_to_the_end = "stdin" in source or "EOFError" in source
        self.opens_files = bool(_OPENING.search(source))
        self.lucky = lucky_names(tree)
        self.numbers = sorted({n for node in nodes for n in _number(node)})
        constants = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.words = {constant for constant in constants if type(constant) is str}

    def parameter(self, callee: str, key: Key) -> Parameter:
        function = self._functions.get(callee)
        if function is None:
            return Parameter()
        every = [*function.args.posonlyargs, *function.args.args]
        every = [each for each in every if each.arg not in ("self", "cls")]
        if isinstance(key, int):
            found = every[key : key + 1]
        else:
            found = [each for each in (*every, *function.args.kwonlyargs) if each.arg == key]
        if not found:
            return Parameter()
        name = found[0].arg
        tests = [node.test for node in ast.walk(function) if isinstance(node, ast.Assert)]
        asserted = any(name in _names(test) for test in tests)
        return Parameter(name, list(_hinted(found[0].annotation)), asserted)

    def compares(self, one: str, other: str) -> bool:
        return any({one, other} <= _names(node) for node in self._comparisons)


def _functions(nodes: Sequence[ast.AST]) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in nodes if isinstance(node, ast.FunctionDef)}


def _named_constants(nodes: Sequence[ast.AST]) -> dict[str, ast.expr]:
    named = {}
    for node in nodes:
        match node:
            case ast.Assign([ast.Name(name), *_], value) if name.isupper():
                named[name] = value
    return named


def _bounds(comparisons: Sequence[ast.Compare], named: dict[str, ast.expr]) -> Iterator[float]:
    for node in filter(_is_ordering, comparisons):
        for side in (node.left, *node.comparators):
            yield from _number(named.get(side.id, side) if isinstance(side, ast.Name) else side)


def _choices(comparisons: Sequence[ast.Compare]) -> Iterator[str]:
    for node in comparisons:
        if isinstance(node.left, ast.Name | ast.NamedExpr) and not _is_ordering(node):
            others = ast.walk(node.comparators[0])
            yield from (str(other.value) for other in others if isinstance(other, ast.Constant))


def _is_ordering(node: ast.Compare) -> bool:
    return any(isinstance(op, _ORDERINGS) for op in node.ops)


def _number(node: ast.AST) -> Iterator[float]:
    if isinstance(node, ast.Constant | ast.UnaryOp):
        with suppress(ValueError, TypeError):
            value = ast.literal_eval(node)
            if type(value) in (int, float) and abs(value) < 1e18:
                yield value


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _hinted(hint: ast.expr | None) -> Iterator[Any]:
    match hint:
        case ast.Name(id=name):
            yield from _HINTED.get(name, ())
        case ast.Subscript(value=ast.Name(id="Literal") | ast.Attribute(attr="Literal")):
            yield from (n.value for n in ast.walk(hint.slice) if isinstance(n, ast.Constant))
        case ast.BinOp(left=left, right=right):
            yield from (*_hinted(left), *_hinted(right))
