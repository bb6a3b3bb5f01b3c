"""Finds the names and keywords that an exercise does not allow, without running anything."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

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


def forbidden_uses(source: str, names: Sequence[str], is_program: bool) -> list[tuple[int, str]]:
    """Each with its line. A name that the file defines for itself is its own."""
    tree = ast.parse(source)
    nodes = [n for part in tree.body if is_program or not _is_try_out(part) for n in ast.walk(part)]
    methods = {id(part) for node in nodes if isinstance(node, ast.ClassDef) for part in node.body}
    definitions = [node for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    own_methods = {node.name for node in definitions if id(node) in methods}
    own = {node.name for node in definitions if id(node) not in methods}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    uses = {
        (getattr(node, "lineno", 1), name)
        for node in nodes
        for name in _used(node, own, own_methods)
        if name in names
    }
    return sorted(uses)[:20]


def _is_try_out(statement: ast.stmt) -> bool:
    """Checking one's own function against `sorted` is no use of it."""
    guarded = isinstance(statement, ast.If) and "__name__" in ast.dump(statement.test)
    return guarded or isinstance(statement, ast.Expr | ast.Assert)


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
