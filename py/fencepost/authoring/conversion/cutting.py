"""Takes tests out of a file, so that a learner who reads it finds no trace of them."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator

from .sources import parse
from .syntax import Definition, Function, Import, bound, first_line, mentioned, walk

_Span = tuple[int, int]
_GONE = "\0"


def without_tests(source: str, lines: Collection[int], needed: Collection[str] = ()) -> str:
    """Less the functions and classes that start at those lines, their comments, and all that only they use.

    The `needed` names stay: other files use them, or they are classes with a test that is kept.
    """
    tree = parse(source)
    doomed = [node for node in _members(tree) if _is_function_at(node, lines)]
    doomed += [n for n in tree.body if isinstance(n, ast.ClassDef) and first_line(n) in lines]
    doomed += _emptied_classes(tree, doomed, needed)
    while orphans := _orphans(tree, doomed, needed):
        doomed += orphans
    text = source.split("\n")
    for start, stop in [_with_comments(node, text) for node in doomed]:
        text[start:stop] = [_GONE] * (stop - start)
    gone = set(walk(doomed))
    for owner in (node for node in ast.walk(tree) if isinstance(node, Definition)):
        if owner not in gone and all(member in doomed for member in owner.body):
            text[owner.body[0].lineno - 1] = " " * owner.body[0].col_offset + "pass"
    return "\n".join(line for line in text if line is not _GONE).rstrip() + "\n"


def _members(owner: ast.Module | Definition) -> Iterator[ast.stmt]:
    """The statements of a file, of its classes, and of their `setUp`."""
    for node in owner.body:
        match node:
            case ast.ClassDef() | ast.FunctionDef("setUp" | "setUpClass" | "setup_method"):
                yield from _members(node)
            case _:
                yield node


def _defined(node: ast.stmt) -> set[str]:
    """`self.big = 5` defines `big`."""
    match node:
        case ast.Assign([ast.Attribute(ast.Name("self" | "cls"), name)]):
            return {name}
    return bound(node)


def _is_function_at(node: ast.stmt, lines: Collection[int]) -> bool:
    """A function that is made in a loop, or by another, takes that statement with it."""
    functions = (each for each in ast.walk(node) if isinstance(each, Function | ast.Lambda))
    return any(first_line(function) in lines for function in functions)


def _emptied_classes(
    tree: ast.Module, doomed: list[ast.stmt], needed: Collection[str]
) -> list[ast.stmt]:
    """Those that lose a test, and are then of no use."""
    return [
        owner
        for owner in tree.body
        if isinstance(owner, ast.ClassDef)
        and any(member in doomed for member in owner.body)
        and owner.name not in {*needed, *mentioned(*(n for n in tree.body if n is not owner))}
    ]


def _orphans(tree: ast.Module, doomed: list[ast.stmt], needed: Collection[str]) -> list[ast.stmt]:
    """Data and helpers that the doomed statements mention, and no other does."""
    gone = set(walk(doomed))
    staying = [node for node in _members(tree) if node not in gone]
    classes = (node for node in tree.body if isinstance(node, ast.ClassDef) and node not in gone)
    headings = [part for owner in classes for part in (*owner.bases, *owner.decorator_list)]
    wanted = mentioned(*doomed)
    return [
        node
        for node in staying
        if isinstance(node, Function | Import | ast.Assign | ast.AnnAssign)
        and (names := _defined(node)) & wanted
        and not any(name.startswith(("test", "setUp", "tearDown", "__")) for name in names)
        and not names & {*needed, *mentioned(*headings, *(n for n in staying if n is not node))}
    ]


def _with_comments(node: ast.stmt, text: list[str]) -> _Span:
    """Its lines, counted from 0, with the comments and blank lines above and its own below."""
    start, stop = first_line(node) - 1, node.end_lineno or 0
    while start and text[start - 1].strip()[:1] in "#":
        start -= 1
    while stop < len(text) and text[stop].strip().startswith("#"):
        stop += 1
    return start, stop
