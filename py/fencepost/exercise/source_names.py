"""What one of an exercise's Python files defines, imports and uses, found without running it."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from .folder import Folder


@dataclass(frozen=True)
class SourceNames:
    definitions: tuple[str, ...]
    functions: Mapping[str, tuple[str, ...]]
    """Each with its positional parameters."""
    imports: Mapping[str, str]
    uses: frozenset[str]


def read_source_names(folder: Folder, stem: str, sources: Mapping[str, str]) -> SourceNames | None:
    if stem not in sources:
        return None
    try:
        tree = ast.parse(sources[stem])
    except (SyntaxError, ValueError) as error:
        folder.at(f"{stem}.py:{getattr(error, 'lineno', 1)}").complain(
            f"Correct the syntax: {error.args[0]}.", f"문법을 고치세요: {error.args[0]}."
        )
        return None
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    local = {node.id for node in names if not isinstance(node.ctx, ast.Load)}
    local |= {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    return SourceNames(
        definitions=tuple(dict.fromkeys(_definitions(tree.body))),
        functions={
            node.name: tuple(each.arg for each in (*node.args.posonlyargs, *node.args.args))
            for node in tree.body
            if isinstance(node, ast.FunctionDef)
        },
        imports=dict(_imports(tree.body)),
        uses=frozenset(node.id for node in names) - local,
    )


def _definitions(body: Sequence[ast.stmt]) -> Iterator[str]:
    for statement in body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield statement.name
        elif isinstance(statement, ast.Assign | ast.AnnAssign):
            targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
            nodes = (node for target in targets for node in ast.walk(target))
            yield from (node.id for node in nodes if isinstance(node, ast.Name))


def _imports(body: Sequence[ast.stmt]) -> Iterator[tuple[str, str]]:
    for statement in body:
        if isinstance(statement, ast.Import):
            for alias in statement.names:
                name = alias.asname or alias.name.partition(".")[0]
                yield name, f"import {ast.unparse(alias)}"
        elif isinstance(statement, ast.ImportFrom):
            for alias in statement.names:
                code = f"from {'.' * statement.level}{statement.module or ''} import {ast.unparse(alias)}"
                yield alias.asname or alias.name, code
