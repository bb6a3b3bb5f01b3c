"""Takes tests out of a file, so that a learner who reads it finds no trace of them."""

from __future__ import annotations

import ast
from collections.abc import Collection, Sequence
from copy import copy

from .syntax import Definition, Import, first_line

_Span = tuple[int, int]
_GONE = "\0"


def without(gone: Collection[ast.AST], source: str, tree: ast.Module) -> str:
    """Less those statements with their comments, and less those names of its imports."""
    text = source.split("\n")
    _cut(gone, tree, tuple(text), text)
    return "\n".join(line for line in text if line is not _GONE).rstrip() + "\n"


def _cut(
    gone: Collection[ast.AST], owner: ast.Module | Definition, lines: Sequence[str], text: list[str]
) -> None:
    for row in _rows(owner.body):
        left = [rest for node in row if (rest := _what_is_left(node, gone))]
        if left == row:
            if isinstance(row[0], Definition):
                _cut(gone, row[0], lines, text)
            continue
        first = first_line(row[0]) - 1
        start, stop = first, row[-1].end_lineno or 0
        if not left:
            start, stop = _with_comments(start, stop, lines)
        text[start:stop] = [_GONE] * (stop - start)
        if left:
            text[first] = lines[first][: row[0].col_offset] + "; ".join(map(ast.unparse, left))
    if isinstance(owner, Definition) and not any(_what_is_left(n, gone) for n in owner.body):
        first = first_line(owner.body[0]) - 1
        text[first] = lines[first][: owner.body[0].col_offset] + "pass"


def _rows(body: Sequence[ast.stmt]) -> list[list[ast.stmt]]:
    """Statements that are joined by `;` make one row."""
    rows: list[list[ast.stmt]] = []
    for node in body:
        if rows and rows[-1][-1].end_lineno == node.lineno:
            rows[-1].append(node)
        else:
            rows.append([node])
    return rows


def _what_is_left(node: ast.stmt, gone: Collection[ast.AST]) -> ast.stmt | None:
    if isinstance(node, Import) and any(alias in gone for alias in node.names):
        rest = copy(node)
        rest.names = [alias for alias in node.names if alias not in gone]
        return rest if rest.names else None
    return None if node in gone else node


def _with_comments(start: int, stop: int, text: Sequence[str]) -> _Span:
    """Those lines, counted from 0, with the comments and blank lines above and comments below."""
    while start and text[start - 1].strip()[:1] in "#":
        start -= 1
    while stop < len(text) and text[stop].strip().startswith("#"):
        stop += 1
    return start, stop
