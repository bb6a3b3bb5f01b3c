"""Writes a test's run of the program as `run_program(...)`, which a learner can read."""

from __future__ import annotations

import ast
from copy import deepcopy
from typing import Any

from ...model.snippet import RUN_PROGRAM
from .flow import Flow
from .library import Library
from .syntax import (
    Function,
    dotted,
    expression,
    given_arguments,
    is_literal,
    is_text,
    rewrite,
    substituted,
    used,
)

_PROCESS = "finished_program"


def with_plain_runs(statements: list[ast.stmt], library: Library, flow: Flow) -> list[ast.stmt]:
    def plain(node: Any) -> Any:
        match node:
            case ast.Attribute(attr="stdout", value=ast.Call(args=[typed])):
                is_fixed = dotted(node.value) == _PROCESS and used(typed) <= {"map", "str"}
                text = flow.known_value(typed, []) if is_fixed else None
                if text and text[0] in "'\"":
                    lines = map(repr, ast.literal_eval(text).splitlines())
                    return expression(f"{RUN_PROGRAM}({', '.join(lines)})")
            case ast.Call() if helper := library.function(dotted(node)):
                if _PROCESS in used(helper) and (result := _result(node, helper)):
                    result = rewrite(result, plain)
                    return node if _PROCESS in used(result) else result
        return node

    if _PROCESS not in library.reach(*statements):
        return statements
    return [rewrite(deepcopy(statement), plain) for statement in statements]


def _result(call: ast.Call, helper: Function) -> ast.expr | None:
    """What the call gives, if its arguments are literals and the helper only names values."""
    values = given_arguments(call, helper)
    if values is None or helper.name in used(*helper.body):
        return None
    if helper.decorator_list or not all(map(is_literal, values.values())):
        return None
    for statement in helper.body:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                values[name] = substituted(value, values)
            case ast.Return(value=ast.expr() as value):
                return substituted(value, values)
            case _ if not is_text(statement):
                break
    return None
