"""Test files that a teacher runs with `python`, made fit for pytest."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence

from .sources import parse
from .syntax import Definition, Import, bound, dotted, is_immutable, is_main_guard, used, walk


def has_check(*nodes: ast.AST) -> bool:
    return any(
        isinstance(node, ast.Assert | ast.Raise)
        or (isinstance(node, ast.Attribute) and node.attr.startswith("assert"))
        for node in walk(nodes)
    )


def is_test(node: ast.stmt) -> bool:
    """A function or class that pytest would collect."""
    if isinstance(node, ast.ClassDef):
        methods = [member.name for member in node.body if isinstance(member, Definition)]
        of_unittest = any("Test" in dotted(base) for base in node.bases)
        return of_unittest or any(name.startswith("test") for name in methods)
    return isinstance(node, Definition) and node.name.startswith("test")


def for_pytest(source: str, module: str, subjects: set[str]) -> str:
    """Unchanged, if it has tests and imports what it uses of the `module`."""
    tree = parse(source)
    if not any(map(is_test, tree.body)):
        source = _with_test_functions(tree)
    source = re.sub(r"(?m)^(unittest\.main\(.*\))\s*$", r"# \1", source)
    local = bound(*(node for node in ast.walk(tree) if isinstance(node, ast.stmt)))
    if "*" not in local and (missing := sorted(used(tree) & subjects - local)):
        future = "".join(re.findall(r"(?m)^from __future__ .*\n", source))
        source = f"{future}from {module} import {', '.join(missing)}\n{source.replace(future, '')}"
    return source


def independent_parts(
    statements: Sequence[ast.stmt], ends: Sequence[bool], shared: frozenset[str] = frozenset()
) -> Iterator[slice]:
    """Split after each statement that `ends` a part, unless a later one needs a variable of it."""
    start = 0
    for stop in range(1, len(statements) + 1):
        variables = bound(*statements[start:stop])
        needed = variables and variables & (shared | _needed(statements[stop:]))
        if stop == len(statements) or (ends[stop - 1] and not needed):
            yield slice(start, stop)
            start = stop


def _needed(statements: Sequence[ast.stmt]) -> set[str]:
    """The names that they use before they assign them."""
    needed, assigned = set[str](), set[str]()
    for statement in statements:
        own = bound(statement) if isinstance(statement, ast.For | ast.With | ast.Try) else set()
        needed |= used(statement) - assigned - own
        needed |= bound(statement) - assigned if isinstance(statement, ast.AugAssign) else set()
        assigned |= bound(statement)
    return needed


def _with_test_functions(tree: ast.Module) -> str:
    """Each `assert` line, with the lines that it needs, as a test named after its line."""
    body = [part for node in tree.body for part in _unguarded(node)]
    common = [node for node in body if _is_common(node, body)]
    rest = [node for node in body if node not in common and not _only_talks(node)]
    helpers = [node for node in common if isinstance(node, Definition)]
    shared = frozenset(used(*helpers) & bound(*rest))
    ends = [has_check(node) or _calls_one_of(node, bound(*helpers)) for node in rest]
    texts = [ast.unparse(node) for node in common]
    for part in independent_parts(rest, ends, shared):
        [function] = parse(f"def test_line_{rest[part][-1].lineno}(): pass").body
        names = sorted(shared & bound(*rest[part]))
        vars(function)["body"] = [*([ast.Global(names)] if names else []), *rest[part]]
        texts.append(f"\n\n{ast.unparse(function)}")
    return "\n".join(texts).strip() + "\n"


def _unguarded(node: ast.stmt) -> list[ast.stmt]:
    return node.body if isinstance(node, ast.If) and is_main_guard(node) else [node]


def _is_common(node: ast.stmt, body: list[ast.stmt]) -> bool:
    """An import, a definition or a constant."""
    if isinstance(node, ast.Assign):
        others = bound(*(each for each in body if each is not node))
        return is_immutable(node.value) and not bound(node) & others
    return isinstance(node, Import | Definition) or ast.unparse(node).startswith("sys.path")


def _only_talks(node: ast.stmt) -> bool:
    """As `print("All passed")` does."""
    return isinstance(node, ast.Expr) and used(node) <= {"print"}


def _calls_one_of(node: ast.stmt, names: set[str]) -> bool:
    return isinstance(node, ast.Expr) and dotted(node.value) in names
