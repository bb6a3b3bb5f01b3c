"""Keeps an import that cannot work here from costing more than what needs it."""

from __future__ import annotations

import ast
import builtins
from collections.abc import Iterator

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def bound_names(statement: ast.AST) -> list[str]:
    names = []
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.append(node.id)
        elif isinstance(node, ast.alias):
            names.append((node.asname or node.name).partition(".")[0])
        elif isinstance(node, _DEFINITIONS):
            names.append(node.name)
        elif isinstance(node, ast.arg):
            names.append(node.arg)
    return names


def single_imports(block: ast.AST) -> Iterator[ast.stmt]:
    """A statement for each name that is imported outside the functions, in whatever block."""
    for node in ast.iter_child_nodes(block):
        if isinstance(node, ast.Import):
            yield from (ast.copy_location(ast.Import([alias]), node) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield ast.copy_location(ast.ImportFrom(node.module, [alias], node.level), node)
        elif not isinstance(node, (*_DEFINITIONS, ast.expr)):
            yield from single_imports(node)


def without_unused_imports(source: str) -> ast.Module:
    """An editor adds `import numpy` unasked, and on the learner's own computer that does no harm."""
    tree = ast.parse(source)
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    if used - {*bound_names(tree), *vars(builtins)}:  # they may come from `import *`
        used.add("*")
    for number, statement in enumerate(tree.body):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            statement.names = [alias for alias in statement.names if bound_names(alias)[0] in used]
            if not statement.names:
                tree.body[number] = ast.copy_location(ast.Pass(), statement)
    return tree
