"""What depends on what in a test, and which of its values are known without the solution."""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence

from .assertions import has_assertion
from .library import Library
from .syntax import (
    bound,
    dotted,
    expression,
    is_immutable,
    is_literal,
    last_name,
    literal,
    used,
)

Evaluate = Callable[[list[ast.stmt], ast.expr], str | None]
"""The `repr` of an expression after some statements, or None if they fail."""


class Flow:
    def __init__(self, library: Library, evaluate: Evaluate) -> None:
        self._library = library
        self._evaluate = evaluate

    def affected(self, statements: Sequence[ast.stmt]) -> set[str]:
        """The solution's names, and the variables whose values may depend on the solution."""
        names = set(self._library.solution_names)
        changeable, constants = bound(*statements), set[str]()
        for statement in statements:
            reach = self._library.reach(statement)
            if reach & names or (isinstance(statement, ast.With) and has_assertion(statement)):
                variables = reach & changeable
                names |= bound(statement) | variables - only_compared(statement) - constants
            elif isinstance(statement, ast.Assign):
                names -= bound(statement) - self._library.solution_names
            constants -= bound(statement)
            if isinstance(statement, ast.Assign) and is_immutable(statement.value):
                constants |= bound(statement)
        return names

    def leading_to(self, names: set[str], statements: Sequence[ast.stmt]) -> list[ast.stmt]:
        """Those of `statements` that may set or change these variables."""
        variables, wanted = bound(*statements), set(names)
        found: list[ast.stmt] = []
        for statement in reversed(statements):
            reach = self._library.reach(statement) & variables
            changes = reach if not is_plain_assignment(statement) else set()
            if (bound(statement) | changes) & wanted and not has_assertion(statement):
                found.insert(0, statement)
                wanted -= bound(statement) if is_plain_assignment(statement) else set()
                wanted |= reach
        return found

    def known_value(self, node: ast.expr, before: Sequence[ast.stmt]) -> str | None:
        """Its `repr`, if the solution plays no part in it."""
        if is_literal(node):
            return ast.unparse(node)
        if not self.is_known(node, before):
            return None
        return self._evaluate(self.leading_to(self._library.reach(node), before), node)

    def is_known(self, node: ast.expr, before: Sequence[ast.stmt]) -> bool:
        reach = self._library.reach(node)
        return not reach & self.affected(before)

    def items(self, node: ast.expr, before: Sequence[ast.stmt]) -> list[ast.expr] | None:
        """What a loop over `node` would meet, if that can be known now."""
        steps = self._library.needed(used(node)) + self.leading_to(used(node), before)
        match node, [step for step in steps if dotted(node) in bound(step) | used(step)]:
            case ast.Name(), [ast.Assign(value=ast.List() | ast.Tuple() as table)]:
                node = table
        if isinstance(node, ast.List | ast.Tuple) and ast.Starred not in map(type, node.elts):
            return node.elts
        listed = literal(self.known_value(expression("list(_0)", node), before))
        return listed.elts if isinstance(listed, ast.List) else None

    def without_unused(self, statements: list[ast.stmt]) -> list[ast.stmt]:
        """Such as a table whose rows have been filled in, or the message of an assertion."""
        affected, variables = self.affected(statements), bound(*statements)
        live: set[str] = set()
        kept: list[ast.stmt] = []
        for statement in reversed(statements):
            reach = self._library.reach(statement)
            if _only_names_a_value(statement):
                needed = bool(bound(statement) & live)
            elif isinstance(statement, ast.Expr) and dotted(statement.value) == "print":
                needed = bool(reach & affected)
            else:
                needed = _has_other_effects(statement, variables) or self._library.checks(statement)
                needed |= bool(reach & affected or (bound(statement) | reach & variables) & live)
            if needed:
                kept.insert(0, statement)
                live -= bound(statement) if is_plain_assignment(statement) else set()
                live |= reach
        return kept

    def independent_groups(self, statements: Sequence[ast.stmt]) -> list[list[ast.stmt]]:
        """Statements that share no variable go into different groups."""
        changeable = self._library.changeable(*statements)
        group_of: dict[str, set[int]] = {name: set() for name in changeable}
        groups: list[set[int]] = []
        for number, statement in enumerate(statements):
            names = self._library.reach(statement)
            names |= set() if isinstance(statement, ast.Assign) else bound(statement)
            joined = [group_of[name] for name in names if name in group_of]
            group = {number}.union(*joined)
            groups = [other for other in groups if not other & group] + [group]
            for name, other in group_of.items():
                group_of[name] = group if other & group or name in names else other
            group_of |= dict.fromkeys(bound(statement), group)
        return [
            [statements[number] for number in sorted(group)] for group in sorted(groups, key=min)
        ]


def is_plain_assignment(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=[ast.Name()], value=value):
            return is_literal(value)
    return False


def _has_other_effects(statement: ast.stmt, variables: set[str]) -> bool:
    """Than on the test's variables, as `random.seed(1)` and `sys.stdin = typed` have."""
    if isinstance(statement, ast.Assign):
        return "_" in bound(statement) or bool(used(*statement.targets) - variables)
    return isinstance(statement, ast.Expr)


def _only_names_a_value(statement: ast.stmt) -> bool:
    match statement:
        case ast.Assign(targets=[ast.Name(id="_")]):
            return False
        case ast.Assign(targets=[ast.Name()], value=value):
            calls = (node for node in ast.walk(value) if isinstance(node, ast.Call))
            worded = isinstance(value, ast.JoinedStr | ast.Name) or last_name(value) == "format"
            return is_literal(value) or (worded and all(last_name(c) == "format" for c in calls))
    return False


def only_compared(statement: ast.stmt) -> set[str]:
    match statement:
        case ast.Assert(test=ast.Compare(left=left, comparators=[right])):
            whole = [side for side in (left, right) if isinstance(side, ast.Name)]
            return used(*whole) - used(*(side for side in (left, right) if side not in whole))
    return set()
