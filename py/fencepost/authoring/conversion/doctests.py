"""Reads doctests, from a text file or from a module's docstrings."""

from __future__ import annotations

import ast
import doctest
import re
from collections.abc import Iterator
from dataclasses import dataclass

from ...text import Text
from .discovery import SKIPPED
from .lines import TRACEBACK
from .sources import parse
from .syntax import Definition

_FENCE = re.compile(r"^[ \t]*(```|~~~).*$", re.MULTILINE)


@dataclass(frozen=True)
class Example:
    line: int
    statements: list[ast.stmt]
    output: str
    name: str = ""
    """From the comment that stands over it."""
    unsupported: Text | None = None


def has_prompt(text: str) -> bool:
    return bool(re.search(r"^\s*>>>", text, re.MULTILINE))


def docstrings(tree: ast.Module) -> Iterator[tuple[str, int]]:
    """Each one that holds a doctest, with its first line."""
    owners = (node for node in ast.walk(tree) if isinstance(node, ast.Module | Definition))
    found = [(node, ast.get_docstring(node, clean=False) or "") for node in owners]
    yield from sorted(
        ((text, node.body[0].lineno) for node, text in found if has_prompt(text)),
        key=lambda pair: pair[1],
    )


def examples(text: str, first_line: int) -> Iterator[Example]:
    """Raises ValueError where doctest itself would."""
    name = ""
    for part in doctest.DocTestParser().parse(_FENCE.sub("", text)):
        if isinstance(part, str):
            comment = re.search(r"^\s*# +(.+)\n\Z", part, re.MULTILINE)
            name = comment[1] if comment else ""
            continue
        line = first_line + part.lineno
        try:
            statements = ast.increment_lineno(parse(part.source), line - 1).body
        except SyntaxError as error:
            reason = Text(f"Python cannot read it: {error.msg}.", f"문법 오류입니다: {error.msg}.")
            yield Example(line, [], "", name, reason)
            continue
        if part.options.get(doctest.SKIP):
            yield Example(line, [], "", name, SKIPPED)
        else:
            yield Example(line, statements, _output(part), name)


def _output(example: doctest.Example) -> str:
    if example.exc_msg is None:
        return re.sub(r"(?m)^\s*<BLANKLINE>$", "", example.want).rstrip("\n")
    raised = re.sub(r"\A(\w+\.)+", "", example.exc_msg.rstrip())
    if example.options.get(doctest.IGNORE_EXCEPTION_DETAIL):
        raised = raised.partition(":")[0]
    return f"{TRACEBACK}\n{raised}"


def without_examples(docstring: str) -> str:
    """They may be hidden cases."""
    prose = re.sub(r"(?m)^[ \t]*>>>.*(\n.*\S.*)*", "", docstring)
    return re.sub(r"\n\s*\n", "\n\n", prose).strip()
