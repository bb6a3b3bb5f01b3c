"""Where a function is within a few lines of the reference's, or not yet written: those lines."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from textwrap import indent

from .edit import REWRITE, UNWRITTEN, Edit
from .listing import indent_of, is_docstring, split_lines
from .material import Material

_LAYOUT = re.compile(r"\s+|#[^'\"]*$")


def rewrites(material: Material) -> Iterator[Edit]:
    listing, scope, translation = material.listing, material.scope, material.translation
    body = [statement for statement in scope.node.body if not is_docstring(statement)]
    if translation.model.scope.name != scope.name or not body or not listing[body[0]].stands_alone:
        return
    first = listing[body[0]]
    numbers = range(body[0].lineno - 1, body[-1].end_lineno or 0)
    numbers_of_code = [n for n in numbers if listing.lines[n].strip()[:1] not in ("", "#")]
    own = [_gist(listing.lines[number]) for number in numbers_of_code]
    is_unwritten = len(body) == 1 and _is_placeholder(body[0])
    for version in translation.model.bodies:
        lines = split_lines(listing.written(version.renamed(translation.whole()), first.indent))
        runs = SequenceMatcher(None, own, list(map(_gist, lines)), autojunk=False).get_opcodes()
        size = sum(max(b - a, d - c) for tag, a, b, c, d in runs if tag != "equal")
        changed = {number: listing.lines[number] for number in numbers}
        for tag, a, b, c, d in runs:
            if tag != "equal":
                changed |= dict.fromkeys(numbers_of_code[a:b], "")
                if a < len(own):
                    changed[numbers_of_code[a]] = "".join(lines[c:d]) + changed[numbers_of_code[a]]
                else:
                    changed[numbers[-1]] += "".join(lines[c:d])
        start, end = listing.starts[numbers[0]], listing.starts[numbers[-1] + 1]
        kind, cost = (UNWRITTEN, 0) if is_unwritten else (REWRITE, 5.5 + size / 2)
        yield Edit(cost, start, end, "".join(changed.values()), kind, first.line, size)


def missing_functions(material: Material) -> Iterator[Edit]:
    """A function of the reference's that the file does not have, added at its end."""
    listing = material.listing
    for name, model in material.reference.models.items():
        function = model.scope.node
        if (
            isinstance(function, ast.FunctionDef)
            and "." not in name
            and name not in material.top_level
        ):
            for version in model.bodies[-1:]:
                body = indent(version.renamed({}), "    ")
                code = listing.written(f"\ndef {name}({ast.unparse(function.args)}):\n{body}", "")
                end = len(listing.source)
                yield Edit(0, end, end, code, UNWRITTEN, len(listing.lines), code.count("\n"))


def _gist(line: str) -> str:
    return indent_of(line) + _LAYOUT.sub("", line.rstrip()).replace('"', "'")


def _is_placeholder(statement: ast.stmt) -> bool:
    if isinstance(statement, (ast.Return, ast.Expr)):
        return statement.value is None or isinstance(statement.value, ast.Constant)
    return isinstance(statement, (ast.Pass, ast.Raise))
