"""Sessions at Python's prompt: doctests, and plain calls whose results the reference gives."""

from __future__ import annotations

import ast
import doctest
import re
import textwrap
from collections.abc import Iterator

from ...model.snippet import GIVEN_FILE, RUN_PROGRAM
from .exact import TRACEBACK, Line, NotExact
from .scripts import independent_parts
from .sources import parse
from .syntax import Definition, Import, bound, dotted, used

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


def as_doctest_files(text: str, module: str, names: set[str]) -> Iterator[str]:
    """A file for each session that needs no variable of another, so that each has its own verdict.

    It sees the solution's `names`, as a docstring would.
    """
    lines, examples = text.split("\n"), _examples(text)
    statements = [_statement(example) for example in examples]
    # An import is repeated where it is needed, so it does not tie sessions together.
    tying = [ast.Pass() if isinstance(each, Import) else each for each in statements]
    can_split = "_" not in used(*tying) - bound(*tying)
    for part in independent_parts(tying, [can_split and bool(each.want) for each in examples]):
        needed = used(*statements[part])
        imports = [f"from {module} import *"]
        imports += [f"from {module} import {n}" for n in sorted(needed & names) if n[0] == "_"]
        imports += [
            ast.unparse(each)
            for each in statements[: part.start]
            if isinstance(each, Import) and bound(each) & {*needed, "*"}
        ]
        first, last = examples[part][0], examples[part][-1]
        own = lines[first.lineno : last.lineno + (last.source + last.want).count("\n")]
        session = textwrap.dedent(_FENCE.sub("", "\n".join(own)))
        yield "".join(f">>> {line}\n" for line in dict.fromkeys(imports)) + f"\n{session}\n"


def is_case_file(text: str) -> bool:
    """Unlike a doctest, it may run the program, or leave every result to the reference."""
    states_results = any(example.want for example in _examples(text))
    return not states_results or bool(used(code_in(text)) & {RUN_PROGRAM, GIVEN_FILE})


def _examples(text: str) -> list[doctest.Example]:
    """Raises ValueError where doctest would. A Markdown fence is not output."""
    return doctest.DocTestParser().get_examples(_FENCE.sub("", text))


def _statement(example: doctest.Example) -> ast.stmt:
    try:
        body = parse(example.source).body
    except SyntaxError:  # the example may expect that
        return ast.Pass()
    return body[0] if len(body) == 1 else ast.If(ast.Constant(True), body, [])


def code_in(text: str) -> ast.Module:
    """The examples that Python can read."""
    return ast.Module([_statement(example) for example in _examples(text)], [])


def exact_session(text: str, module: str) -> list[Line]:
    """Raises NotExact unless a case would compare as doctest does."""
    for example in _examples(text):
        if example.options or _COMPARED_OTHERWISE.search(example.exc_msg or example.want):
            raise NotExact
        if len(parse(example.source).body) > 1:
            raise NotExact
    lines = _lines(text, module)
    if not any(line.output for line in lines):
        raise NotExact
    return lines


def written_cases(text: str, module: str) -> list[list[Line]]:
    return _apart(_lines(text, module))


def _lines(text: str, module: str) -> list[Line]:
    lines = [Line(_statement(example), _output(example)) for example in _examples(text)]
    return [line for line in lines if not _imports_own_names(line.statement, module)]


def plain_calls(tree: ast.Module, module: str, subjects: set[str]) -> list[list[Line]]:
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
    wanted = {*subjects, RUN_PROGRAM}
    return [own for own in _apart(lines) if used(*(line.statement for line in own)) & wanted]


def without_examples(docstring: str) -> str:
    """They may be hidden cases."""
    prose = re.sub(r"(?m)^[ \t]*>>>.*(\n.*\S.*)*", "", docstring)
    return re.sub(r"\n\s*\n", "\n\n", prose).strip()


def _apart(lines: list[Line]) -> list[list[Line]]:
    """Each call, with the lines that it needs."""
    statements = [line.statement for line in lines]
    ends = [isinstance(each, ast.Expr) and dotted(each.value) != GIVEN_FILE for each in statements]
    return [lines[part] for part in independent_parts(statements, ends)]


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
