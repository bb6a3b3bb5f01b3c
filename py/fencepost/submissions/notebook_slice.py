"""The statements of a notebook that one exercise needs.

In a notebook, a cell that fails or waits for input does not stop the next. In a file it would,
so trial calls, other exercises and `drive.mount(...)` are left out.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from .code_files import definitions
from .notebook import Cell, parsed

_ALWAYS = "*"
_SETTINGS = {"setrecursionlimit", "getcontext"}
"""Calls that change how code runs, though the code does not mention them."""
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


@dataclass(frozen=True, eq=False)
class _Statement:
    cell: int
    text: str
    sets: set[str]
    """The top-level names that it binds or changes."""
    uses: set[str]
    binds: frozenset[str] = frozenset()
    """Those of `sets` that it gives a new value."""
    is_import: bool = False


def needed_code(cells: Sequence[Cell], names: Collection[str]) -> str:
    """What defines `names`, and what that uses, in the notebook's order."""
    statements = _statements(cells)
    needed = _needed(statements, names)
    return _joined([statement for statement in statements if statement.sets & needed])


def program_code(cells: Sequence[Cell], own: Sequence[Cell]) -> str:
    """The program in `own`, less its unused imports, with what it uses from the other cells."""
    statements = _statements(cells)
    imported = set[str]().union(*(s.sets for s in statements if s.is_import))
    working = {
        s.cell
        for s in statements
        if not (s.sets and s.sets <= imported) or re.search(r"\b(print|input|sys)\b", s.text)
    }  # the others only set up modules, as `drive.mount(...)` does
    numbers = working & {cell.number for cell in own}
    program = [s for s in statements if s.cell in numbers and not s.is_import]
    outside = [s for s in statements if s.cell not in numbers or s.is_import]
    uses = set[str]().union(*(s.uses for s in program))
    made_here = set[str]().union(*(s.binds - s.uses for s in program)) - imported
    needed = _needed(outside, uses - made_here) - made_here
    kept = {*program, *(s for s in outside if s.sets & needed)}
    return _joined([statement for statement in statements if statement in kept])


def _needed(statements: Sequence[_Statement], names: Collection[str]) -> set[str]:
    needed = {*names, _ALWAYS}
    while more := {name for s in statements if s.sets & needed for name in s.uses} - needed:
        needed |= more
    return needed


def _joined(statements: Sequence[_Statement]) -> str:
    by_cell = groupby(statements, key=lambda statement: statement.cell)
    pieces = ((cell, "\n".join(s.text for s in group)) for cell, group in by_cell)
    return "\n".join("# In[{}]\n{}\n".format(cell, code.strip("\n")) for cell, code in pieces)


def _statements(cells: Sequence[Cell]) -> list[_Statement]:
    statements: list[_Statement] = []
    effects: dict[str, set[str]] = {}
    last_definer = {name: cell for cell in cells for name in definitions(cell.code)}
    for cell in cells:
        try:
            statements += _parsed_statements(cell, effects)
        except SyntaxError:
            # It counts only as the last try at a definition, so that its error is the feedback.
            sets = {name for name in definitions(cell.code) if last_definer[name] is cell}
            uses = set(re.findall(r"\w+", cell.code))
            statements.append(_Statement(cell.number, cell.code, sets, uses))
    return statements


def _parsed_statements(cell: Cell, effects: dict[str, set[str]]) -> Iterator[_Statement]:
    """`effects` gathers, for each function, the top-level names that a call of it changes."""
    lines, start = cell.code.split("\n"), 0
    for end, group in groupby(parsed(cell.code).body, key=lambda node: node.end_lineno or 0):
        sets: set[str] = set()
        uses: set[str] = set()
        nodes = list(group)
        binds = {n.name for n in nodes if isinstance(n, _DEFINITIONS)}
        for node in nodes:
            if isinstance(node, _DEFINITIONS):
                own = _locals(node)
                uses |= _names(node, ast.Load) - own
                effects[node.name] = _changed(node, effects) - own
                sets.add(node.name)
                for decorator in node.decorator_list:
                    sets.update(*(effects.get(name, ()) for name in _names(decorator, ast.Load)))
            else:
                uses |= _names(node, ast.Load) - _locals(node, own_scope=False)
                sets |= _changed(node, effects) - _locals(node, own_scope=False)
                binds |= _names(node, ast.Store) if isinstance(node, ast.Assign) else set()
        is_import = all(isinstance(node, ast.Import | ast.ImportFrom) for node in nodes)
        text = "\n".join(lines[start:end])
        yield _Statement(cell.number, text, sets, uses, frozenset(binds), is_import)
        start = end


def _names(node: ast.AST, context: type[ast.expr_context]) -> set[str]:
    found = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name.id for name in found if isinstance(name.ctx, context)}


def _locals(node: ast.AST, *, own_scope: bool = True) -> set[str]:
    """Names that stand for something inside `node`, and not for a name of the notebook's."""
    inside = list(ast.walk(node))
    names = {each.arg for each in inside if isinstance(each, ast.arg)}
    for each in inside:
        if isinstance(each, ast.comprehension):
            names |= _names(each.target, ast.Store)
    if own_scope:
        names |= _names(node, ast.Store)
    for each in inside:
        if isinstance(each, ast.Global):
            names -= set(each.names)
        elif isinstance(each, ast.arguments):  # `def f(rate=rate)` reads the notebook's
            names -= _names(each, ast.Load)
        elif isinstance(each, ast.ClassDef):
            fields = (line for line in each.body if not isinstance(line, _DEFINITIONS))
            names.difference_update(*(_names(line, ast.Load) for line in fields))
    return names


def _changed(node: ast.AST, effects: dict[str, set[str]]) -> set[str]:
    changed = _names(node, ast.Store)
    for each in ast.walk(node):
        match each:
            case ast.ImportFrom(module="__future__") | ast.alias(name="*"):
                changed.add(_ALWAYS)
            case ast.alias(name=name, asname=alias):
                changed.add(alias or name.partition(".")[0])
            case ast.FunctionDef(name=name) | ast.ClassDef(name=name) if each is not node:
                changed |= set() if isinstance(node, _DEFINITIONS) else {name}
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                changed |= _root(each)
            case ast.Expr(value=ast.Call(func=ast.Attribute() as method)):
                changed |= _root(method)
            case ast.Expr(value=ast.Call(func=ast.Name(id=name), args=arguments)):
                if not hasattr(builtins, name):  # `fill(table)` may change it; `print` does not
                    changed.update(each.id for each in arguments if isinstance(each, ast.Name))
            case ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)):
                changed |= {_ALWAYS} if name in _SETTINGS else effects.get(name, set())
    return changed


def _root(node: ast.AST) -> set[str]:
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return {node.id} if isinstance(node, ast.Name) else set()
