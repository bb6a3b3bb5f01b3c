"""Finds the names and keywords that an exercise does not allow, without running anything."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

_SCOPES = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda, ast.ClassDef)
_KEYWORDS: dict[type, str] = {
    ast.For: "for",
    ast.ListComp: "for",
    ast.SetComp: "for",
    ast.DictComp: "for",
    ast.GeneratorExp: "for",
    ast.While: "while",
    ast.Lambda: "lambda",
    ast.Import: "import",
    ast.ImportFrom: "import",
    ast.Global: "global",
}


def forbidden_uses(
    source: str,
    names: Sequence[str],
    is_program: bool,
    supplied: Sequence[str],
    methods: Sequence[str],
) -> list[tuple[int, str]]:
    """Each with its line. A name is the file's own if it defines it, or imports a `supplied` one."""
    tree = ast.parse(source)
    tree.body = [part for part in tree.body if is_program or not _is_try_out(part)]
    members = (part for n in ast.walk(tree) if isinstance(n, ast.ClassDef) for part in n.body)
    own_methods = {part.name for part in members if isinstance(part, ast.FunctionDef)}
    own_methods.update(methods)
    imported = set(_imported(tree, supplied))
    uses = {
        (getattr(node, "lineno", 1), name)
        for node, own in _with_own_names(tree, imported)
        for name in _used(node, own, own_methods)
        if name in names and not (name in supplied and _is_of_a_module(node, imported))
    }
    return sorted(uses)[:20]


def _imported(tree: ast.AST, supplied: Sequence[str]) -> Iterator[str]:
    """The names under which the file has what its own modules supply."""
    for alias in (node for node in ast.walk(tree) if isinstance(node, ast.alias)):
        if alias.name == "*":
            yield from supplied
        elif (first := alias.name.partition(".")[0]) in supplied:
            yield alias.asname or first


def _is_of_a_module(node: ast.AST, imported: set[str]) -> bool:
    """As `sort` is in `from util import sort` and in `util.sort`, but not in `items.sort`."""
    while isinstance(node, ast.Attribute):
        node = node.value
    return isinstance(node, ast.alias | ast.ImportFrom) or getattr(node, "id", "") in imported


def _with_own_names(scope: ast.AST, outer: set[str]) -> Iterator[tuple[ast.AST, set[str]]]:
    """Each node, with the names that the file has given a value where it stands."""
    nodes = list(ast.iter_child_nodes(scope))
    for node in nodes:
        nodes += [] if isinstance(node, _SCOPES) else ast.iter_child_nodes(node)
    own = outer | {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        yield node, own
        if isinstance(node, _SCOPES):
            yield from _with_own_names(node, outer if isinstance(scope, ast.ClassDef) else own)


def _is_try_out(statement: ast.stmt) -> bool:
    """Checking one's own function against `sorted` is no use of it."""
    guarded = isinstance(statement, ast.If) and "__name__" in ast.dump(statement.test)
    tests = isinstance(statement, ast.ClassDef) and "TestCase" in "".join(
        map(ast.dump, statement.bases)
    )
    return guarded or tests or isinstance(statement, ast.Expr | ast.Assert)


def _used(node: ast.AST, own: set[str], own_methods: set[str]) -> Iterator[str]:
    if type(node) in _KEYWORDS:
        yield _KEYWORDS[type(node)]
    if isinstance(node, ast.Name) and node.id not in own:
        yield node.id
    elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Load):
        yield from {node.attr} - own_methods
    elif isinstance(node, ast.alias):
        yield from node.name.split(".")
    elif isinstance(node, ast.ImportFrom):
        yield from (node.module or "").split(".")
