"""Writes every assertion of unittest and pytest as an `assert`, or as `with raises(...)`."""

from __future__ import annotations

import ast
from typing import Any

from .syntax import argument, dotted, expression, is_literal, last_name, rewrite, walk

_CONDITIONS = {
    **dict.fromkeys(
        ["Equal", "Equals", "MultiLineEqual", "ListEqual", "TupleEqual", "SetEqual", "DictEqual"],
        "_0 == _1",
    ),
    "SequenceEqual": "list(_0) == list(_1)",
    "CountEqual": "same_items(_0, _1)",
    "NotEqual": "_0 != _1",
    "True": "_0",
    "False": "not _0",
    "Is": "_0 is _1",
    "IsNot": "_0 is not _1",
    "IsNone": "_0 is None",
    "IsNotNone": "_0 is not None",
    "In": "_0 in _1",
    "NotIn": "_0 not in _1",
    "IsInstance": "isinstance(_0, _1)",
    "NotIsInstance": "not isinstance(_0, _1)",
    "Greater": "_0 > _1",
    "GreaterEqual": "_0 >= _1",
    "Less": "_0 < _1",
    "LessEqual": "_0 <= _1",
    "Regex": "re.search(_1, _0) is not None",
    "NotRegex": "re.search(_1, _0) is None",
}
_FROM_PYTEST = {"pytest.raises": "raises", "pytest.approx": "approx"}


def plain_assertions(tree: ast.Module) -> None:
    rewrite(tree, _plain)


def is_raises(node: ast.AST) -> bool:
    return isinstance(node, ast.With) and dotted(node.items[-1].context_expr) == "raises"


def has_assertion(*nodes: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Assert) or dotted(node) == "raises" or is_assert_call(node)
        for node in walk(nodes)
    )


def is_assert_call(node: ast.AST) -> bool:
    """Such as a mock's `assert_called_once`."""
    return isinstance(node, ast.Call) and last_name(node).startswith("assert")


def _plain(node: Any) -> Any:
    match node:
        case ast.Attribute() if dotted(node) in _FROM_PYTEST:
            return expression(_FROM_PYTEST[dotted(node)])
        case ast.Call(args=[kind, *called]) if dotted(node) == "self.assertRaises":
            return ast.Call(expression("raises"), [kind, *called], node.keywords if called else [])
        case ast.Call(args=[kind, pattern, *called]) if dotted(node) == "self.assertRaisesRegex":
            keywords = [ast.keyword("match", pattern), *(node.keywords if called else [])]
            return ast.Call(expression("raises"), [kind, *called], keywords)
        case ast.Expr(value=ast.Call(func=ast.Name(id="raises"), args=[_, _, *_]) as call):
            return _located(_raising(call), node)
        case ast.Expr(value=ast.Call() as call) if condition := _condition(call):
            return _located(ast.Assert(condition), node)
        case ast.Raise() if dotted(node.exc) == "AssertionError":
            return _located(ast.Assert(ast.Constant(False)), node)
        case ast.Assert():
            node.msg = None
        case ast.If(test=ast.Compare(ops=[ast.NotEq()]) as test, body=[only], orelse=[]) if _fails(
            only
        ):
            return _located(ast.Assert(expression("_0 == _1", test.left, *test.comparators)), node)
        case ast.If(body=[only], orelse=[]) if _fails(only):
            return _located(ast.Assert(expression("not _0", node.test)), node)
        case ast.With(items=[item]) if last_name(item.context_expr) == "subTest":
            return node.body
        case ast.With(items=[_, *inner]) if inner and has_assertion(*node.items):
            node.items, node.body = node.items[:1], [_plain(ast.With(inner, node.body))]
        case ast.Try(handlers=[ast.ExceptHandler(type=ast.expr()) as handler], finalbody=[]):
            return _expected_exception(node, handler)
    return node


def _located(node: ast.stmt, old: ast.stmt) -> ast.stmt:
    return ast.fix_missing_locations(ast.copy_location(node, old))


def _fails(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assert(test=ast.Constant(value=value)):
            return not value
    return False


def _raising(call: ast.Call) -> ast.With:
    """From `raises(ValueError, function, its arguments)`."""
    kind, function, *arguments = call.args
    ours = [named for named in call.keywords if named.arg == "match"]
    theirs = [named for named in call.keywords if named.arg != "match"]
    item = ast.withitem(ast.Call(call.func, [kind], ours))
    return ast.With([item], [ast.Expr(ast.Call(function, arguments, theirs))])


def _expected_exception(node: ast.Try, handler: ast.ExceptHandler) -> Any:
    """`try: f(-1); assert False` and `except ValueError: pass`, as those without pytest write it."""
    *body, last = node.body + node.orelse
    if not (body and _fails(last) and handler.type) or has_assertion(*body):
        return node
    item = ast.withitem(expression("raises(_0)", handler.type))
    after = handler.body
    if handler.name:
        item.optional_vars = ast.Name("caught", ast.Store())
        after = [*ast.parse(f"{handler.name} = caught.value").body, *after]
    return [_located(ast.With([item], body), node), *after]


def _condition(call: ast.Call) -> ast.expr | None:
    name = dotted(call)
    if name in ("self.fail", "pytest.fail"):
        return ast.Constant(False)
    kind = name.removeprefix("self.assert")
    first = argument(call, 0, "first", "expr", "obj", "member", "text")
    second = argument(call, 1, "second", "container", "cls", "expected_regex")
    if kind == name or first is None:
        return None
    if kind in ("AlmostEqual", "NotAlmostEqual") and second:
        delta, places = argument(call, 4, "delta"), argument(call, 2, "places") or ast.Constant(7)
        first, second = (second, first) if is_literal(first) else (first, second)
        template = "abs(_0 - _1) <= _2" if delta else "round(abs(_0 - _1), _2) == 0"
        if not is_literal(second) or isinstance(second, ast.List | ast.Tuple | ast.Dict):
            template = f"almost_equal(_0, _1, {'delta' if delta else 'places'}=_2)"
        close = expression(template, first, second, delta or places)
        return close if kind == "AlmostEqual" else expression("not _0", close)
    if kind not in _CONDITIONS or ("_1" in _CONDITIONS[kind] and second is None):
        return None
    return expression(_CONDITIONS[kind], first, second or first)
