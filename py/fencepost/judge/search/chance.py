"""Which of the reference's names give results that depend on luck."""

from __future__ import annotations

import ast

from ...model.snippet import RUN_PROGRAM

_SOURCES = {"random", "secrets", "uuid"}


def lucky_names(reference: ast.Module) -> set[str]:
    """Those that reach a source of chance, directly or through one another."""
    lucky = {name for node in ast.walk(reference) for name in _imported_chance(node)}
    if not lucky:
        return lucky
    uses = [(_defined(statement), _used(statement)) for statement in reference.body]
    while more := {name for names, used in uses if used & lucky for name in names} - lucky:
        lucky |= more
    return lucky | {RUN_PROGRAM}


def _imported_chance(node: ast.AST) -> list[str]:
    match node:
        case ast.Import(names):
            return [each.asname or each.name for each in names if each.name in _SOURCES]
        case ast.ImportFrom(module, names) if module in _SOURCES:
            return [each.asname or each.name for each in names]
    return []


def _defined(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {node.id for node in names if isinstance(node.ctx, ast.Store)}


def _used(statement: ast.stmt) -> set[str]:
    """With `*`, as any name may come from `from random import *`."""
    return {"*", *(node.id for node in ast.walk(statement) if isinstance(node, ast.Name))}
