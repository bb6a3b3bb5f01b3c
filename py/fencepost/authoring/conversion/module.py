"""One file of the teacher's solution, and the tests that may stand in it."""

from __future__ import annotations

import ast
from dataclasses import dataclass
from functools import cached_property

from .scripts import has_check, is_test
from .sources import parse
from .syntax import Definition, Import, bound, first_line, used

_FRAMEWORKS = {"unittest", "pytest"}


@dataclass(frozen=True)
class Module:
    source: str

    @cached_property
    def tree(self) -> ast.Module:
        return parse(self.source)

    @cached_property
    def names(self) -> set[str]:
        """What it defines itself."""
        return bound(*(node for node in self.tree.body if not isinstance(node, Import)))

    @cached_property
    def functions(self) -> set[str]:
        return {node.name for node in self.tree.body if isinstance(node, ast.FunctionDef)}

    @cached_property
    def classes(self) -> list[ast.ClassDef]:
        return [node for node in self.tree.body if isinstance(node, ast.ClassDef)]


def split_off_tests(module: Module) -> tuple[Module, str]:
    """The solution alone, since learners may see it, and the tests that stood beside it."""
    body = module.tree.body
    own = [node for node in body if isinstance(node, Definition) and not _belongs_to_tests(node)]
    end = body.index(own[-1]) if own else len(body)
    tail = [node for node in body[end + 1 :] if not bound(node) & used(*own)]
    checks = has_check(*(node for node in tail if not isinstance(node, Definition)))
    tests = [node for node in body if _belongs_to_tests(node) or (checks and node in tail)]
    if not tests:
        return module, ""
    imports = [node for node in body if isinstance(node, Import)]
    lines = list(enumerate(module.source.split("\n"), 1))
    dropped, taken = _line_numbers(tests), _line_numbers(tests + imports)
    source = "\n".join(line for number, line in lines if number not in dropped).strip() + "\n"
    return Module(source), "\n".join(line * (number in taken) for number, line in lines)


def _belongs_to_tests(node: ast.stmt) -> bool:
    if isinstance(node, Import):
        name = getattr(node, "module", None) or node.names[0].name
        return name.partition(".")[0] in _FRAMEWORKS
    if isinstance(node, Definition):
        return is_test(node) and (has_check(node) or bool(used(node) & _FRAMEWORKS))
    return isinstance(node, ast.Assert)


def _line_numbers(nodes: list[ast.stmt]) -> set[int]:
    return {n for node in nodes for n in range(first_line(node), (node.end_lineno or 0) + 1)}
