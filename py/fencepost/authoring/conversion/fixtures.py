"""Writes pytest's fixtures out round the test that asks for them."""

from __future__ import annotations

import ast
from typing import Any

from ...text import Text
from .syntax import (
    Function,
    assignment,
    bound,
    dotted,
    expression,
    last_name,
    parameters,
    renamed,
    rewrite,
    unused_name,
    used,
    walk,
)

_BUILT_IN_FIXTURES = {
    "capsys": "captured_output()",
    "capfd": "captured_output()",
    "monkeypatch": "MonkeyPatch()",
}


class Unsupported(Exception):
    def __init__(self, en: str, ko: str) -> None:
        self.reason = Text(en, ko)


def fixture_mark(function: Function | None) -> ast.expr | None:
    marks = function.decorator_list if function else []
    return next((mark for mark in marks if last_name(mark) == "fixture"), None)


def fixtures_for(wanted: list[str], functions: dict[str, Function]) -> list[str]:
    """Each after those that it needs."""
    order: list[str] = []

    def visit(name: str, path: tuple[str, ...]) -> None:
        function = functions.get(name)
        if name in order or name == "request":
            return
        if name in path or not (fixture_mark(function) or name in _BUILT_IN_FIXTURES):
            raise Unsupported(
                f"The fixture `{name}` is not available.", f"`{name}` 픽스처를 쓸 수 없습니다."
            )
        for needed in parameters(function) if function else []:
            visit(needed, (*path, name))
        order.append(name)

    marks = {name: fixture_mark(function) for name, function in functions.items()}
    automatic = [n for n, mark in marks.items() if mark and "autouse=True" in ast.unparse(mark)]
    for name in automatic + wanted:
        visit(name, ())
    return order


def with_fixture(name: str, fixture: Function | None, test: list[ast.stmt]) -> list[ast.stmt]:
    """The fixture's statements, with the test where the fixture hands over its value."""
    if fixture is None:
        item = ast.withitem(expression(_BUILT_IN_FIXTURES[name]), ast.Name(name, ast.Store()))
        return [ast.With([item], test, lineno=0)]
    shared = {name for node in fixture.body if isinstance(node, ast.Global) for name in node.names}
    taken = bound(*test) | used(*test)
    clashes = bound(*fixture.body) & taken - shared - {name}
    body = renamed(fixture.body, {old: unused_name(old, taken) for old in clashes})
    inner = {id(n) for f in walk(body) if isinstance(f, Function) for n in ast.walk(f)}
    waiting = [test]

    def hand_over(node: Any) -> Any:
        match node:
            case ast.Attribute() if dotted(node) == "request.param":
                return expression(f"{name}_param")
            case ast.Return(value=value) | ast.Expr(value=ast.Yield(value=value)):
                if id(node) not in inner and waiting:
                    given = [assignment(name, value)] if value and dotted(value) != name else []
                    return given + waiting.pop()
        return node

    statements: list[ast.stmt] = rewrite(ast.Module(body, []), hand_over).body
    return statements + (waiting.pop() if waiting else [])
