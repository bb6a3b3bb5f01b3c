"""The value that a piece of Python spells out. It is worked out from the syntax, and never run."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ..problems import InputError, Problem
from ..text import Text
from .document import Numeral, object_of
from .limits import MAX_DEPTH, MAX_DIGITS, MAX_ROWS, TOO_DEEP, TOO_MANY_DIGITS
from .place import Place, text_place
from .quoting import shortened

_MOST_BITS = MAX_DIGITS * 332 // 100
_MOST_WORK = 4 * MAX_ROWS
_NOT_DATA = Text(
    "This is code, and data is never run. Write the value out with numbers, strings, lists and dicts.",
    "데이터에 든 코드는 실행하지 않습니다. 수, 문자열, 리스트, 딕셔너리로 값을 직접 적으세요.",
)
_TOO_LARGE = Text(
    f"This is over the limit of {_MOST_WORK:,} values and characters for data in Python. Use CSV or JSON.",
    f"파이썬 데이터의 한도(값과 글자 {_MOST_WORK:,}개)를 넘습니다. CSV나 JSON을 쓰세요.",
)
_KEY = Text("A key must be a string in quotes.", "키는 따옴표로 감싼 문자열이어야 합니다.")


@dataclass(frozen=True)
class Value:
    data: Any
    node: ast.expr
    parts: Any = ()
    """The same items or members as `data`, each as a Value."""
    size: int = 1
    depth: int = 0


@dataclass
class Evaluator:
    lines: Sequence[bytes]
    """In UTF-8, in which a node counts its columns."""
    names: dict[str, Value] = field(default_factory=dict)
    used: set[str] = field(default_factory=set)
    work: int = 0

    def place(self, node: ast.expr | ast.stmt) -> Place:
        before = self.lines[node.lineno - 1][: node.col_offset]
        return text_place(node.lineno, len(before.decode(errors="replace")) + 1)

    def refusal(self, node: ast.expr | ast.stmt, message: Text = _NOT_DATA) -> InputError:
        return InputError(Problem(self.place(node), message))

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant(value=str(text)):
                return self._text(text, node)
            case ast.Constant(value=float()):
                written = self.lines[node.lineno - 1][node.col_offset : node.end_col_offset]
                return Value(Numeral(written.decode().replace("_", "")), node)
            case ast.Constant(value=int() | None):
                return Value(node.value, node)
            case ast.Name():
                return self._named(node)
            case ast.List() | ast.Tuple():
                return self.list_of([self.value(item) for item in node.elts], node)
            case ast.Dict():
                keys = [self._key(key, node) for key in node.keys]
                return self.dict_of([*zip(keys, map(self.value, node.values), strict=True)], node)
            case ast.Call(func=ast.Name(id="dict"), args=[]):
                return self.dict_of(self.keywords(node), node)
            case ast.UnaryOp(op=ast.USub()):
                return self._negated(self.value(node.operand).data, node)
            case ast.BinOp():
                return self._combined(self.value(node.left), self.value(node.right), node)
        raise self.refusal(node)

    def keywords(self, call: ast.Call) -> list[tuple[str, Value]]:
        if not all(keyword.arg for keyword in call.keywords):
            raise self.refusal(call)
        return [(str(keyword.arg), self.value(keyword.value)) for keyword in call.keywords]

    def list_of(self, items: list[Value], node: ast.expr) -> Value:
        return Value([item.data for item in items], node, items, *self._measure(items, node))

    def dict_of(self, pairs: list[tuple[str, Value]], node: ast.expr) -> Value:
        data = object_of([(key, member.data) for key, member in pairs])
        return Value(data, node, dict(pairs), *self._measure([pair[1] for pair in pairs], node))

    def _measure(self, parts: list[Value], node: ast.expr) -> tuple[int, int]:
        """A name that is used twice counts twice, as it will be copied."""
        size = 1 + sum(part.size for part in parts)
        depth = 1 + max((part.depth for part in parts), default=0)
        if depth > MAX_DEPTH or size > _MOST_WORK:
            raise self.refusal(node, TOO_DEEP if depth > MAX_DEPTH else _TOO_LARGE)
        return size, depth

    def _text(self, text: str, node: ast.expr) -> Value:
        return Value(text, node, size=1 + len(text))

    def _key(self, key: ast.expr | None, holder: ast.expr) -> str:
        if key is None:
            raise self.refusal(holder)
        is_bare = isinstance(key, ast.Name) and key.id not in self.names
        if is_bare or not isinstance(text := self.value(key).data, str):
            raise self.refusal(key, _KEY)
        return text

    def _named(self, node: ast.Name) -> Value:
        self.used.add(node.id)
        if node.id in self.names:
            return self.names[node.id]
        name = shortened(node.id)
        unknown = Text(
            f"{name} has no value. Give it one on a line above, or put quotes around it if it is text.",
            f"{name}: 값이 정해지지 않은 이름입니다. 위쪽 줄에서 값을 정하거나, 문자열이라면 따옴표로 감싸세요.",
        )
        raise self.refusal(node, unknown)

    def _negated(self, number: Any, node: ast.expr) -> Value:
        if type(number) is int:
            return Value(-number, node)
        if isinstance(number, Numeral) and not number.text.startswith("-"):
            return Value(Numeral(f"-{number.text}"), node)
        raise self.refusal(node)

    def _combined(self, left: Value, right: Value, node: ast.BinOp) -> Value:
        kinds = type(left.data), type(right.data)
        if kinds == (int, int):
            return Value(self._arithmetic(left.data, right.data, node), node)
        if isinstance(node.op, ast.Mult) and kinds[0] is int:
            left, right, kinds = right, left, (kinds[1], int)
        if isinstance(node.op, ast.Add) and kinds in ((str, str), (list, list)):
            self._spend(len(left.data) + len(right.data), node)
            whole = left.data + right.data if str in kinds else left.parts + right.parts
        elif isinstance(node.op, ast.Mult) and kinds in ((str, int), (list, int)):
            times = max(right.data, 0)
            self._spend(max(len(left.data), 1) * times, node)
            whole = (left.data if str in kinds else left.parts) * times
        else:
            raise self.refusal(node)
        return self._text(whole, node) if str in kinds else self.list_of(whole, node)

    def _arithmetic(self, left: int, right: int, node: ast.BinOp) -> int:
        is_power = isinstance(node.op, ast.Pow) and right >= 0
        bits = left.bit_length() * right if is_power else left.bit_length() + right.bit_length()
        if bits > _MOST_BITS:
            raise self.refusal(node, TOO_MANY_DIGITS)
        self._spend(bits // 8, node)
        match node.op:
            case ast.Add():
                return left + right
            case ast.Sub():
                return left - right
            case ast.Mult():
                return left * right
            case ast.Pow() if is_power:
                return int(left**right)
        raise self.refusal(node)

    def _spend(self, work: int, node: ast.expr) -> None:
        self.work += work
        if self.work > _MOST_WORK:
            raise self.refusal(node, _TOO_LARGE)
