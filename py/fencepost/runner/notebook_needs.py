"""The statements of a notebook that one answer needs, as they stood when it was written."""

from __future__ import annotations

import ast
import builtins
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

_ANY_NAME = "*"


@dataclass(frozen=True, eq=False)
class CellStatement:
    span: range
    cell_end: int
    changes: set[str]
    reads: set[str]


@dataclass(frozen=True)
class ParsedCell:
    span: range
    """Its line numbers in the whole notebook."""
    lines: Sequence[str]
    statements: Sequence[CellStatement]
    refused: Sequence[str] = ()
    """If it has a syntax error, the lines that hold it."""

    @staticmethod
    def of(lines: Sequence[str], span: range, refused: Sequence[str] = ()) -> ParsedCell:
        statements = [
            CellStatement(_lines_of(node, span), span.stop, set(_changes(node)), _reads(node))
            for node in ast.parse("\n".join(lines)).body
        ]
        return ParsedCell(span, lines, statements, refused)

    @property
    def changes(self) -> set[str]:
        return {name for statement in self.statements for name in statement.changes}

    @property
    def reads(self) -> set[str]:
        return {name for statement in self.statements for name in statement.reads}


def needed_lines(
    cells: Sequence[ParsedCell], names: Iterable[str], program: Sequence[ParsedCell] = ()
) -> list[range]:
    """What defines `names` or is in `program`, and what that reads.

    A later cell counts only for a name that had no value yet. So a later `rate = 5` or `min = 3`
    does not reach the answer, and a helper that is written below it does.
    """
    changers: dict[str, list[CellStatement]] = defaultdict(list)
    for statement in (statement for cell in cells for statement in cell.statements):
        for name in statement.changes:
            changers[name].append(statement)
    own = [statement for cell in program for statement in cell.statements]
    # A program has run to its end before any later cell does.
    last = program[-1].span.stop if program else cells[-1].span.stop
    first = own + [statement for name in names for statement in changers[name]]
    waiting = [(statement, statement.cell_end) for statement in first]
    kept: set[CellStatement] = set()
    while waiting:
        statement, until = waiting.pop()
        if statement not in kept and statement.cell_end <= last:
            kept.add(statement)
            for name in statement.reads | {_ANY_NAME}:
                sources = _giving_its_value(name, changers[name], until)
                waiting += [(each, max(until, each.cell_end)) for each in sources]
    return [statement.span for statement in kept]


def _giving_its_value(name: str, changers: list[CellStatement], until: int) -> list[CellStatement]:
    earlier = [statement for statement in changers if statement.cell_end <= until]
    if earlier or name == _ANY_NAME or hasattr(builtins, name):
        return earlier
    return [statement for statement in changers if statement.cell_end == changers[0].cell_end]


def _lines_of(node: ast.stmt, cell: range) -> range:
    first = min(each.lineno for each in [node, *getattr(node, "decorator_list", ())])
    return cell[first - 1 : node.end_lineno]


def _reads(statement: ast.stmt) -> set[str]:
    """Without the parameters and local variables of a function."""
    inside = list(ast.walk(statement))
    read = {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
    if isinstance(statement, ast.FunctionDef):
        read -= {node.arg for node in inside if isinstance(node, ast.arg)}
        read -= {n.id for n in inside if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
        read.update(*(node.names for node in inside if isinstance(node, ast.Global)))
        read.update(n.id for n in ast.walk(statement.args) if isinstance(n, ast.Name))
    return read


def _changes(node: ast.AST) -> Iterator[str]:
    """The notebook's names that it binds, or changes as `table[0] = 1` and `table.sort()` do."""
    match node:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            yield node.name
        case ast.alias(name=name, asname=alias):
            yield alias or name.partition(".")[0]
        case (
            ast.Name(ctx=ast.Store())
            | ast.Attribute(ctx=ast.Store())
            | ast.Subscript(ctx=ast.Store())
        ):
            yield from _root(node)
        case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
            yield from _root(method)
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _changes(child)


def _root(node: ast.AST) -> Iterator[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id
