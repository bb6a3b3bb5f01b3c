"""Reads a test that is plainly exact: straight calls on plain values, checked by equality.

Whatever is not listed here raises NotExact, and the test is kept whole.
"""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from ...model.snippet import RUN_PROGRAM
from .syntax import (
    bound,
    dotted,
    expression,
    is_immutable,
    is_literal,
    is_text,
    substituted,
    used,
    written,
)

TRACEBACK = "Traceback (most recent call last):"
_ASSERTIONS = {
    **{f"assert{of}Equal": "_0 == _1" for of in ("", "MultiLine", "List", "Tuple", "Dict", "Set")},
    "assertNotEqual": "_0 != _1",
    "assertIs": "_0 is _1",
    "assertIsNone": "_0 is None",
    "assertTrue": "_0",
    "assertFalse": "not _0",
}
"""unittest's methods, each with what it asserts of its arguments."""
_RAISES = ("pytest.raises", "raises", "self.assertRaises")
_PURE_BUILTINS = {
    *("abs", "all", "any", "bool", "bytes", "dict", "float", "frozenset", "int", "iter", "len"),
    *("list", "map", "max", "min", "next", "range", "repr", "reversed", "round", "set", "sorted"),
    *("str", "sum", "tuple", "zip"),
}
_PLAIN_SYNTAX = (
    *(ast.Call, ast.keyword, ast.Starred, ast.Name, ast.Attribute, ast.Subscript, ast.Slice),
    *(ast.Constant, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.UnaryOp, ast.BinOp),
    *(ast.operator, ast.unaryop, ast.expr_context),
)


class NotExact(Exception):
    pass


@dataclass(frozen=True)
class Line:
    """Of a case."""

    statement: ast.stmt
    output: str | None = None
    """What stands under it."""
    by_identity: bool = False
    """The test wants `True` itself, and would not take 1."""

    @property
    def code(self) -> str:
        return written(self.statement)

    @property
    def raises(self) -> bool:
        return TRACEBACK in (self.output or "")

    @property
    def states_message(self) -> bool:
        return self.raises and ": " in (self.output or "")

    def as_identity(self) -> Line:
        """For an exercise in which 1 passes for `True`."""
        if not (self.by_identity and isinstance(self.statement, ast.Expr)):
            return self
        return _shown(expression(f"_0 is {self.output}", self.statement.value), "True")


def exact_lines(body: Sequence[ast.stmt], subjects: set[str]) -> list[Line]:
    """`subjects` are the solution's names. The body has no other name from outside."""
    statements = [_in_one_style(node) for node in body if not is_text(node)]
    statements = [*_with_program_runs(_with_single_uses_filled_in(statements))]
    lines = [*_lines(statements, subjects)]
    known = subjects | _PURE_BUILTINS | {RUN_PROGRAM}
    for line in lines:
        if used(line.statement) - known:
            raise NotExact
        known = known | bound(line.statement)
    checks_solution = used(*(line.statement for line in lines)) & {*subjects, RUN_PROGRAM}
    if not (checks_solution and any(line.output for line in lines)):
        raise NotExact
    return lines


def _in_one_style(statement: ast.stmt) -> ast.stmt:
    """A check is an `assert` with no message, or a `with` that expects an exception."""
    match statement:
        case ast.Assert(test):
            return ast.Assert(test)
        case ast.Expr(ast.Call(ast.Attribute(ast.Name("self"), method), given, keywords)):
            if any(named.arg != "msg" for named in keywords):
                raise NotExact
            if method in _ASSERTIONS:
                return ast.Assert(expression(_ASSERTIONS[method], *given))
            if method == "assertRaises" and len(given) > 1 and not keywords:
                kind, function, *arguments = given
                call = ast.Expr(ast.Call(function, arguments, []))
                return ast.With([ast.withitem(expression("raises(_0)", kind))], [call])
    return statement


def _lines(statements: list[ast.stmt], subjects: set[str]) -> Iterator[Line]:
    following = iter(statements)
    for statement in following:
        match statement:
            case ast.With(
                [ast.withitem(ast.Call(_, [kind], []) as call, caught)], [ast.Expr(value)]
            ):
                if dotted(call) not in _RAISES:
                    raise NotExact
                stated = _exception_name(kind, subjects)
                if caught:
                    stated += ": " + _exact_message(dotted(caught), stated, [*islice(following, 2)])
                yield _shown(_plain(value), f"{TRACEBACK}\n{stated}")
            case ast.Assert(test):
                yield _asserted(test, subjects)
            case ast.Assign([ast.Name(name)], value) if name not in subjects:
                yield Line(ast.Assign([ast.Name(name, ast.Store())], _plain(value), lineno=0))
            case ast.Assign([ast.Attribute() | ast.Subscript() as target], value):
                yield Line(ast.Assign([_plain(target)], _plain(value), lineno=0))
            case ast.Expr(ast.Call() as call):  # the test ignores the result, so the case does
                yield Line(ast.Assign([ast.Name("_", ast.Store())], _plain(call), lineno=0))
            case _:
                raise NotExact


def _asserted(test: ast.expr, subjects: set[str]) -> Line:
    match test:
        case ast.Compare(value, [ast.Eq()], [wanted]) if is_literal(wanted):
            return _shown(_plain(value), repr(ast.literal_eval(wanted)))
        case ast.Compare(wanted, [ast.Eq()], [value]) if is_literal(wanted):
            return _shown(_plain(value), repr(ast.literal_eval(wanted)))
        case ast.Compare(one, [ast.Eq() | ast.NotEq()], [ast.Call(ast.Name(name)) as other]):
            if name in subjects:  # the solution's own `==`
                _plain(one), _plain(other)
                return _shown(test, "True")
        case ast.Compare(value, [ast.Is()], [ast.Constant(None | True | False as wanted)]):
            return replace(_shown(_plain(value), repr(wanted)), by_identity=wanted is not None)
        case ast.Call(ast.Name(name)) if name in subjects:
            return _shown(expression("bool(_0)", _plain(test)), "True")
        case ast.UnaryOp(ast.Not(), ast.Call(ast.Name(name)) as call) if name in subjects:
            return _shown(expression("bool(_0)", _plain(call)), "False")
    raise NotExact


def _exception_name(kind: ast.expr, subjects: set[str]) -> str:
    name = kind.id if isinstance(kind, ast.Name) else ""
    # In a case, a failed `assert` of the reference means that the input is invalid.
    if name == "AssertionError" or not (name in subjects or hasattr(builtins, name)):
        raise NotExact
    return name


def _exact_message(caught: str, kind: str, checks: list[ast.stmt]) -> str:
    """For checks of the very class and the first argument, which `exact_exceptions` stands for."""
    match checks:
        case [
            ast.Assert(ast.Compare(of_class, [ast.Eq() | ast.Is()], [ast.Name(name)])),
            ast.Assert(ast.Compare(of_message, [ast.Eq()], [ast.Constant(str(message))])),
        ] if name == kind and message and "..." not in message:
            looked_at = ast.unparse(of_class), ast.unparse(of_message)
            for error in (f"{caught}.exception", f"{caught}.value"):
                if looked_at == (f"type({error})", f"{error}.args[0]"):
                    return message
    raise NotExact


def _shown(value: ast.expr, output: str) -> Line:
    return Line(ast.Expr(value), output)


def _plain(node: ast.expr) -> ast.expr:
    """A lambda is a value, whatever it holds."""
    if not isinstance(node, ast.Lambda):
        if not isinstance(node, _PLAIN_SYNTAX):
            raise NotExact
        for child in ast.iter_child_nodes(node):
            _plain(child)  # type: ignore[arg-type]
    return node


def _with_single_uses_filled_in(statements: list[ast.stmt]) -> list[ast.stmt]:
    """`got = f(1)`, `wanted = 2` and `assert got == wanted` make one line, and so one comparison."""
    result = list(statements)
    for at in reversed(range(len(result))):
        match result[at]:
            case ast.Assign([ast.Name(name)], value) if name not in bound(*result[at + 1 :]):
                later = result[at + 1 :]
                uses = [node for each in later for node in ast.walk(each) if _is_name(node, name)]
                is_next = bool(later) and _is_all_that_is_run(name, later[0])
                if is_immutable(value) or (len(uses) == 1 and (is_literal(value) or is_next)):
                    result[at:] = [substituted(each, {name: value}) for each in later]
    return result


def _is_name(node: ast.AST, name: str) -> bool:
    return isinstance(node, ast.Name) and node.id == name


def _is_all_that_is_run(name: str, check: ast.stmt) -> bool:
    """Then nothing can come between working it out and comparing it."""
    has_calls = any(isinstance(node, ast.Call | ast.Lambda) for node in ast.walk(check))
    return isinstance(check, ast.Assert) and name in used(check) and not has_calls


def _with_program_runs(statements: list[ast.stmt]) -> Iterator[ast.stmt]:
    """A program that is run on typed lines, with its output captured, is `run_program`."""
    match statements:
        case [
            ast.Expr(ast.Call(_, [ast.Constant("builtins.input"), ast.Lambda(_, typed)]) as patch),
            ast.Expr(ast.Call(_, [_], [ast.keyword("run_name", ast.Constant("__main__"))]) as run),
            ast.Assert(ast.Compare(output, [ast.Eq()], [wanted])),
        ] if (dotted(patch), dotted(run)) == ("monkeypatch.setattr", "runpy.run_path"):
            looks = ast.unparse(output).replace("capsys.readouterr().out", f"{RUN_PROGRAM}(_0)")
            yield ast.Assert(expression(f"{looks} == _1", typed, wanted))
        case _:
            yield from statements


def in_solution_terms(
    body: Sequence[ast.stmt], values: Mapping[str, ast.expr], modules: set[str]
) -> list[ast.stmt]:
    """With `values` for names, `f` for `solution.f`, and the variable `x` for `self.x`."""
    stored = {
        node.attr
        for statement in body
        for node in ast.walk(statement)
        if dotted(node).startswith("self.") and isinstance(node, ast.Attribute)
        if isinstance(node.ctx, ast.Store) and dotted(node.value) == "self"
    }
    if (bound(*body) | stored) & {*values, *modules} or stored & bound(*body):
        raise NotExact

    class Unqualified(ast.NodeTransformer):
        def visit_Call(self, node: ast.Call) -> ast.AST:
            if isinstance(node.func, ast.Attribute) and dotted(node.func.value) in modules:
                node.func = ast.Name(node.func.attr, ast.Load())
            return self.generic_visit(node)

        def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
            if _is_name(node.value, "self") and node.attr in stored:
                return ast.Name(node.attr, node.ctx)
            return self.generic_visit(node)

    return [Unqualified().visit(substituted(statement, values)) for statement in body]
