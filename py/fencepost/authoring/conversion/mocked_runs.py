"""Writes a run of the program between mocks of its input and output as `run_program(...)`."""

from __future__ import annotations

import ast
from copy import deepcopy
from typing import Any

from ...model.snippet import RUN_PROGRAM
from .assertions import has_assertion
from .flow import Evaluate
from .library import Library
from .lines import Line
from .syntax import dotted, expression, literal, rewrite, walk

_MARK = "\nAny\nOutput\n"
_READINGS = {_MARK: "", _MARK.strip(): ".strip()", _MARK.rstrip(): ".rstrip()"}


def without_mocks(lines: list[Line], library: Library, evaluate: Evaluate) -> list[Line] | None:
    """None unless the lines run the program once, and then only look at all that it printed.

    To find that out, they are tried with a program that notes its input and prints a mark.
    """
    steps = [deepcopy(line.statement) for line in lines if not line.output]
    checks = [line for line in lines if line.output]
    runs = [node for node in walk(steps) if isinstance(node, ast.Call) and _is_run(node)]
    repeats = any(isinstance(node, ast.For | ast.While) for node in walk(steps))
    if len(runs) != 1 or repeats or has_assertion(*steps) or lines[len(steps) :] != checks:
        return None
    steps = [rewrite(step, _marking) for step in steps]
    if library.reach(*steps) & library.solution_names:
        return None
    plain = []
    for check in checks:
        match check.statement, literal(check.output):
            case ast.Expr(
                value=ast.Compare(ops=[ast.In()], left=ast.Constant() as part) as test
            ), _:
                seen, template = test.comparators[0], f"{ast.unparse(part)} in "
            case ast.Expr(value=seen), ast.Constant(value=str()):
                template = ""
            case _:
                return None
        found = evaluate(steps, expression("_typed, _0", seen))
        typed, printed = ast.literal_eval(found) if found and literal(found) else ([], None)
        if type(printed) is not str or printed not in _READINGS:
            return None
        call = f"{RUN_PROGRAM}({', '.join(map(repr, typed))}){_READINGS[printed]}"
        plain.append(Line(ast.parse(template + call).body[0], check.output))
    return plain or None


def _is_run(call: ast.expr) -> bool:
    return dotted(call) == "run_file"


def _marking(node: Any) -> Any:
    if isinstance(node, ast.Call) and _is_run(node):
        return expression(f"(_typed := mocked_lines(), print({_MARK!r}, end=''))")
    return node
