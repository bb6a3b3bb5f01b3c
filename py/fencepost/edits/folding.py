"""A function's body as one `return`, for the loops that count, collect or look for something."""

from __future__ import annotations

import ast
import re
from collections.abc import Sequence


def folded(body: Sequence[ast.stmt]) -> str | None:
    """It is only ever a candidate: like any other, it counts once it has been run and passes."""
    match body:
        case [ast.For() as loop, ast.Return(value=ast.expr() as otherwise)]:
            return _search(loop, ast.unparse(otherwise))
        case [ast.Assign(targets=[ast.Name(id=name)]), ast.For() as loop, ast.Return() as last]:
            gathered = _gathering(loop, name)
            return gathered and re.sub(rf"\b{name}\b", lambda _: gathered, ast.unparse(last))
    return None


def _clauses(statement: ast.stmt) -> tuple[list[str], ast.stmt]:
    """The `for` and `if` headers round a single statement, and that statement."""
    match statement:
        case ast.For(target=target, iter=items, body=[only], orelse=[]):
            clause = f"for {ast.unparse(target)} in {ast.unparse(items)}"
        case ast.If(test=test, body=[only], orelse=[]):
            clause = f"if {ast.unparse(test)}"
        case _:
            return [], statement
    rest, innermost = _clauses(only)
    return [clause, *rest], innermost


def _search(loop: ast.For, otherwise: str) -> str | None:
    clauses, innermost = _clauses(loop)
    if not isinstance(innermost, ast.Return) or not innermost.value:
        return None
    found = ast.unparse(innermost.value)
    if {found, otherwise} == {"True", "False"} and clauses[-1].startswith("if "):
        any_of = f"any({clauses[-1].removeprefix('if ')} {' '.join(clauses[:-1])})"
        return f"return {any_of}" if found == "True" else f"return not {any_of}"
    return f"return next(({found} {' '.join(clauses)}), {otherwise})"


def _gathering(loop: ast.For, name: str) -> str | None:
    clauses, innermost = _clauses(loop)
    tail = " ".join(clauses)
    match innermost:
        case ast.AugAssign(op=ast.Add(), value=value) if name not in tail:
            return f"sum({ast.unparse(value)} {tail})"
        case ast.Expr(value=ast.Call(func=ast.Attribute(attr="append"), args=[value])):
            return None if name in tail else f"[{ast.unparse(value)} {tail}]"
    return None
