"""Sessions at Python's prompt: doctests, and plain calls whose results the reference gives."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Iterator, Sequence

from .exact import TRACEBACK, Line, NotExact
from .scripts import independent_parts
from .sources import parse
from .syntax import Definition, Import, dotted, used

_FENCE = re.compile(r"^[ \t]*(```|~~~).*$", re.MULTILINE)
_COMPARED_OTHERWISE = re.compile(r"\d\.\d|\de[-+]\d|[{]|\.\.\.")
"""A case compares floats to nine digits, sets and dicts in any order, and takes `...` for any text."""


def has_prompt(text: str) -> bool:
    return bool(re.search(r"^\s*>>>", text, re.MULTILINE))


def docstrings(owner: ast.AST, name: str = "") -> Iterator[tuple[str, str]]:
    """Each one that holds a doctest, after the dotted name of what it describes."""
    if isinstance(owner, ast.Module | Definition):
        if has_prompt(text := ast.get_docstring(owner) or ""):
            yield name, text
        for node in owner.body:
            if isinstance(node, Definition):
                yield from docstrings(node, f"{name}.{node.name}".lstrip("."))


def as_doctest_file(text: str, module: str) -> str:
    """It sees the solution's names, as a docstring would. A Markdown fence is not output."""
    return f">>> from {module} import *\n\n{_FENCE.sub('', text).rstrip()}\n"


def code_in(text: str) -> ast.Module:
    """The examples that Python can read."""
    try:
        return parse("".join(each.source for each in doctest.DocTestParser().get_examples(text)))
    except (SyntaxError, ValueError):
        return parse("")


def exact_sessions(text: str, module: str) -> Iterator[list[Line]]:
    """The examples of a doctest, in groups that need nothing of each other. Raises NotExact."""
    lines = []
    for example in doctest.DocTestParser().get_examples(text):
        if example.options or _COMPARED_OTHERWISE.search(example.exc_msg or example.want):
            raise NotExact
        statements = parse(example.source).body
        if len(statements) > 1:
            raise NotExact
        if statements and not _imports_own_names(statements[0], module):
            lines.append(Line(statements[0], _output(example)))
    return _apart(lines, [bool(line.output) for line in lines])


def plain_calls(tree: ast.Module, module: str, subjects: set[str]) -> Iterator[list[Line]]:
    """Raises NotExact for anything but calls, and the variables that they need."""
    lines = []
    for statement in tree.body:
        match statement:
            case ast.Expr(ast.Call(_, values) as call) if dotted(call) == "print":
                lines += [Line(ast.Expr(v)) for v in values if not isinstance(v, ast.Constant)]
            case ast.Expr() | ast.Assign() | ast.Import() | ast.ImportFrom():
                lines += [] if _imports_own_names(statement, module) else [Line(statement)]
            case _:
                raise NotExact
    groups = _apart(lines, [isinstance(line.statement, ast.Expr) for line in lines])
    return (group for group in groups if used(*(line.statement for line in group)) & subjects)


def without_examples(docstring: str) -> str:
    """They may be hidden cases."""
    prose = re.sub(r"(?m)^[ \t]*>>>.*(\n.*\S.*)*", "", docstring)
    return re.sub(r"\n\s*\n", "\n\n", prose).strip()


def _apart(lines: Sequence[Line], ends: Sequence[bool]) -> Iterator[list[Line]]:
    for part in independent_parts([line.statement for line in lines], ends):
        yield list(lines[part])


def _imports_own_names(statement: ast.stmt, module: str) -> bool:
    """A case has those already."""
    if not isinstance(statement, Import) or any(alias.asname for alias in statement.names):
        return False
    return getattr(statement, "module", None) == module


def _output(example: doctest.Example) -> str | None:
    if example.exc_msg is None:
        return re.sub(r"(?m)^\s*<BLANKLINE>$", "", example.want).rstrip("\n") or None
    raised = re.sub(r"\A(\w+\.)+", "", example.exc_msg.rstrip())
    return f"{TRACEBACK}\n{raised}"
