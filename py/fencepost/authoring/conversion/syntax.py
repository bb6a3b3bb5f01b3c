"""Questions about syntax trees, and small changes to them."""

from __future__ import annotations

import ast
from collections.abc import Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom

WIDTH = 92
_NAMING_FIELDS = ("id", "attr", "arg", "value")
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def expression(template: str, *parts: ast.AST) -> ast.expr:
    """`template` with its names `_0`, `_1` and so on filled in."""
    filled: dict[str, Any] = {f"_{number}": part for number, part in enumerate(parts)}
    return substituted(ast.parse(template, mode="eval").body, filled)


def dotted(node: ast.AST | None) -> str:
    """`pytest.mark.skip` for that expression or a call of it, and "" for anything else."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST | None) -> str:
    return dotted(node).rpartition(".")[2]


def parameters(function: Function | ast.Lambda) -> list[str]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [each.arg for each in every if each]


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def is_immutable(node: ast.expr) -> bool:
    mutable = (ast.List, ast.Dict, ast.Set, ast.Call)
    return is_literal(node) and not any(isinstance(part, mutable) for part in ast.walk(node))


def is_text(statement: ast.stmt) -> bool:
    """A docstring, or anything else that does nothing."""
    bare = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return bare or isinstance(statement, ast.Pass)


def is_main_guard(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.If) and "__name__" in used(statement.test)


def walk(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    for node in nodes:
        yield from ast.walk(node)


def bound(*nodes: ast.AST) -> set[str]:
    """The names that these bind in the scope that they stand in."""
    names: set[str] = set()
    for node in nodes:
        if isinstance(node, Definition):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
            names |= bound(*ast.iter_child_nodes(node))
            if isinstance(node, ast.ExceptHandler) and node.name:
                names.add(node.name)
    return names


def _own_names(node: ast.AST) -> set[str]:
    if isinstance(node, ast.Lambda):
        return set(parameters(node))
    if isinstance(node, Function):
        shared = {name for n in ast.walk(node) if isinstance(n, ast.Global) for name in n.names}
        return (set(parameters(node)) | bound(*node.body)) - shared
    if isinstance(node, _COMPREHENSIONS):
        return bound(*(part.target for part in node.generators))
    return set()


def outer_names(node: ast.AST, hidden: frozenset[str] = frozenset()) -> Iterator[ast.Name]:
    """Each mention of a name that no function or comprehension within `node` has for its own."""
    if isinstance(node, ast.Name) and node.id not in hidden:
        yield node
    inner = hidden | _own_names(node)
    for child in ast.iter_child_nodes(node):
        yield from outer_names(child, hidden if isinstance(child, ast.arguments) else inner)


def used(*nodes: ast.AST) -> set[str]:
    names = {n.id for node in nodes for n in outer_names(node) if not isinstance(n.ctx, ast.Store)}
    return names | bound(*(n.target for n in nodes if isinstance(n, ast.AugAssign)))


def mentioned(*nodes: ast.AST) -> set[str]:
    """Every name, attribute, parameter and string in them, whatever its scope."""
    fields = (getattr(node, key, None) for node in walk(nodes) for key in _NAMING_FIELDS)
    return {field for field in fields if isinstance(field, str)}


def taken_from_modules(*nodes: ast.AST) -> set[str]:
    """The names that they import, and the attributes of what they import."""
    aliases = [node for node in walk(nodes) if isinstance(node, ast.alias)]
    owners = {alias.asname or alias.name for alias in aliases}
    attributes = (node for node in walk(nodes) if isinstance(node, ast.Attribute))
    taken = {node.attr for node in attributes if dotted(node.value) in owners}
    return taken | {alias.name for alias in aliases}


def first_line(node: ast.stmt | ast.expr) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def substituted(node: Node, values: Mapping[str, ast.expr]) -> Node:
    node = deepcopy(node)
    mentions = {name for name in outer_names(node) if isinstance(name.ctx, ast.Load)}

    class Filler(ast.NodeTransformer):
        def visit_Name(self, name: ast.Name) -> ast.expr:
            return deepcopy(values.get(name.id, name)) if name in mentions else name

    filled: Node = Filler().visit(node)
    return filled


def written(node: ast.AST) -> str:
    """Its source, with an item to a line where a table would be too wide."""
    match ast.fix_missing_locations(node):
        case ast.Expr(value=value):
            return _laid_out(value, "")
        case ast.Assign(
            targets=[ast.Name() | ast.Tuple(elts=[ast.Name(), *_, ast.Name()]) as target],
            value=value,
        ):
            return f"{ast.unparse(target).strip('()')} = {_laid_out(value, '')}"
    return ast.unparse(node)


def _laid_out(node: ast.expr, indent: str) -> str:
    flat, inner = ast.unparse(node), indent + "    "
    if len(indent + flat) <= WIDTH:
        return flat
    match node:
        case ast.List(elts=values) | ast.Tuple(elts=values):
            opening, items = flat[0], [_laid_out(value, inner) for value in values]
        case ast.Dict(keys=keys, values=values) if None not in keys:
            opening = "{"
            pairs = zip(filter(None, keys), values, strict=True)
            items = [f"{ast.unparse(key)}: {_laid_out(value, inner)}" for key, value in pairs]
        case ast.Call(func=ast.Name() | ast.Attribute()) if node.args or node.keywords:
            opening = f"{ast.unparse(node.func)}("
            items = [_laid_out(value, inner) for value in node.args]
            items += map(ast.unparse, node.keywords)
        case _:
            return flat
    rows = [items[0]]
    for item in items[1:]:
        if max(map(len, items)) <= 8 and len(inner + rows[-1] + item) < WIDTH:
            rows[-1] += f", {item}"
        else:
            rows.append(item)
    return opening + "".join(f"\n{inner}{row}," for row in rows) + f"\n{indent}{flat[-1]}"


def imported_modules(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            yield node.module
