"""Whether a kept test may allow a function several right results."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from ...model.snippet import RUN_PROGRAM
from .given import Given
from .survey import Observed
from .syntax import bound, last_name, mentioned

_ABOUT_THE_TYPE = {"type", "isinstance", "assertIsInstance", "assertIsNotNone", "fail"}


def loosely_tested(given: Given, tests: Sequence[Observed]) -> list[str]:
    """All that a test calls, unless it compares that by equality, or looks only at types or errors."""
    loose = set[str]()
    for test in tests:
        function = given.functions.get(test.place)
        if not (test.ends_in_exception or (function and _looks_only_at_types(function))):
            called = {name.partition(".")[0] for name in test.called}
            loose |= called - compared_exactly(function)
    return sorted(RUN_PROGRAM if name == "<module>" else name for name in loose)


def compared_exactly(function: ast.FunctionDef | None) -> set[str]:
    """The functions whose very result is one side of an equality."""
    if function is None or "approx" in mentioned(function):
        return set()
    assigned = {
        name: node.value
        for node in ast.walk(function)
        if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        for name in bound(node)
    }
    sides = (side for check in _checks(function) for side in _sides(check))
    values = (assigned.get(side.id) if isinstance(side, ast.Name) else side for side in sides)
    return {last_name(value) for value in values if isinstance(value, ast.Call)}


def _looks_only_at_types(function: ast.FunctionDef) -> bool:
    """Or only sees that a call works, as by `assertTrue(False, ...)` after `except`."""
    checks = list(_checks(function))
    return bool(checks) and all(
        isinstance(check, ast.Constant) or mentioned(check) & _ABOUT_THE_TYPE for check in checks
    )


def _checks(function: ast.FunctionDef) -> Iterator[ast.expr]:
    for node in ast.walk(function):
        if isinstance(node, ast.Assert):
            yield node.test
        elif isinstance(node, ast.Call) and last_name(node).startswith(("assert", "fail")):
            is_condition = last_name(node) == "assertTrue" and node.args
            yield node.args[0] if is_condition else ast.Call(node.func, node.args[:2], [])


def _sides(check: ast.expr) -> list[ast.expr]:
    match check:
        case ast.Compare(one, [ast.Eq()], [other]):
            return [one, other]
        case ast.Call(
            ast.Attribute(_, "assertEqual" | "assertListEqual" | "assertDictEqual"), sides
        ):
            return sides
    return []
