"""The teacher's solution, and the tests that may stand in the same file."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from .assertions import has_assertion
from .sources import parse, parse_file, read_text
from .syntax import Definition, Import, bound, dotted, used, walk

_FRAMEWORKS = {"unittest", "pytest"}


@dataclass(frozen=True)
class Solution:
    path: Path
    source: str
    tree: ast.Module

    @cached_property
    def names(self) -> set[str]:
        return bound(*(node for node in self.tree.body if not isinstance(node, Import)))

    @cached_property
    def imported(self) -> set[str]:
        return bound(*self.tree.body) - self.names

    @cached_property
    def definitions(self) -> list[str]:
        return [node.name for node in self.tree.body if isinstance(node, Definition)]

    @cached_property
    def keeps_state(self) -> bool:
        """Whether a call may leave something behind for the next, outside any object."""
        classes = [node for node in self.tree.body if isinstance(node, ast.ClassDef)]
        shared = [*self.tree.body, *(member for node in classes for member in node.body)]
        values = [n.value for n in shared if isinstance(n, ast.Assign | ast.AnnAssign) and n.value]
        empty = ("[]", "{}", "set()", "0", "list()", "dict()", "defaultdict(")
        return any(isinstance(node, ast.Global) for node in ast.walk(self.tree)) or any(
            ast.unparse(value).startswith(empty) for value in values
        )

    @property
    def prints(self) -> bool:
        inside = walk(node for node in self.tree.body if isinstance(node, Definition))
        return any(isinstance(node, ast.Call) and dotted(node) == "print" for node in inside)


def read_solution(path: Path) -> Solution:
    return Solution(path, read_text(path), parse_file(path))


def split_off_tests(solution: Solution) -> tuple[Solution, ast.Module]:
    """The solution alone, since learners will see it, and the tests that stood beside it."""
    body = solution.tree.body
    own = [node for node in body if isinstance(node, Definition) and not _is_test(node)]
    end = body.index(own[-1]) if own else len(body)
    tail = [node for node in body[end + 1 :] if not bound(node) & used(*own)]
    tests = [node for node in body if _is_test(node) or (node in tail and has_assertion(*tail))]
    if not tests:
        return solution, ast.Module([], [])
    dropped = {number for node in tests for number in _line_numbers(node)}
    lines = enumerate(solution.source.split("\n"), 1)
    source = "\n".join(line for number, line in lines if number not in dropped).strip() + "\n"
    statements = [node for node in body if node in tests or isinstance(node, Import)]
    return Solution(solution.path, source, parse(source)), ast.Module(statements, [])


def _is_test(node: ast.stmt) -> bool:
    if isinstance(node, Import):
        module = getattr(node, "module", None) or node.names[0].name
        return module.partition(".")[0] in _FRAMEWORKS
    if isinstance(node, Definition):
        of_framework = "TestCase" in used(node) or used(node) & _FRAMEWORKS
        return bool(of_framework or (node.name.lower().startswith("test") and has_assertion(node)))
    return isinstance(node, ast.Assert)


def _line_numbers(node: ast.stmt) -> range:
    first = min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))
    return range(first, (node.end_lineno or first) + 1)
