"""Questions about syntax trees, and small changes to them."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any, TypeVar

Node = TypeVar("Node", bound=ast.AST)
Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef
Import = ast.Import | ast.ImportFrom

WIDTH = 92
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def expression(template: str, *parts: ast.AST) -> ast.expr:
    """`template` with its names `_0`, `_1` and so on filled in."""
    filled: dict[str, Any] = {f"_{number}": part for number, part in enumerate(parts)}
    return substituted(ast.parse(template, mode="eval").body, filled)


def assignment(target: str | ast.expr, value: ast.expr) -> ast.stmt:
    target = ast.Name(target, ast.Store()) if isinstance(target, str) else target
    return ast.Assign([target], value, lineno=0)


def dotted(node: ast.AST | None) -> str:
    """`pytest.mark.skip` for that expression or a call of it, and "" for anything else."""
    if isinstance(node, ast.Call):
        node = node.func
    if isinstance(node, ast.Attribute):
        return f"{dotted(node.value)}.{node.attr}"
    return node.id if isinstance(node, ast.Name) else ""


def last_name(node: ast.AST | None) -> str:
    return dotted(node).rpartition(".")[2]


def argument(call: ast.Call, position: int, *keywords: str) -> ast.expr | None:
    if position < len(call.args):
        return call.args[position]
    return next((named.value for named in call.keywords if named.arg in keywords), None)


def parameters(function: Function | ast.Lambda) -> list[str]:
    given = function.args
    every = [*given.posonlyargs, *given.args, given.vararg, *given.kwonlyargs, given.kwarg]
    return [each.arg for each in every if each]


def given_arguments(call: ast.Call, function: Function) -> dict[str, ast.expr] | None:
    """By parameter, or None if that takes more than matching them up."""
    given = function.args
    names = [each.arg for each in given.posonlyargs + given.args]
    if given.kwarg or (len(call.args) > len(names) and not given.vararg):
        return None
    found = dict(zip(names, call.args, strict=False))
    if given.vararg:
        found[given.vararg.arg] = ast.Tuple(call.args[len(names) :], ast.Load())
    found |= {str(named.arg): named.value for named in call.keywords}
    defaults = [*zip(reversed(names), reversed(given.defaults), strict=False)]
    defaults += [(k.arg, d) for k, d in zip(given.kwonlyargs, given.kw_defaults, strict=True) if d]
    found = {**found, **{name: value for name, value in defaults if name not in found}}
    starred = any(isinstance(value, ast.Starred) for value in found.values())
    return found if set(found) == set(parameters(function)) and not starred else None


def is_literal(node: ast.expr) -> bool:
    try:
        ast.literal_eval(node)
    except (ValueError, TypeError):
        return False
    return True


def literal(text: str | None) -> ast.expr | None:
    try:
        node = ast.parse(text or "", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return node if is_literal(node) else None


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


class _Rewriter(ast.NodeTransformer):
    def __init__(self, change: Callable[[Any], Any]) -> None:
        self._change = change

    def visit(self, node: ast.AST) -> Any:
        self.generic_visit(node)
        if getattr(node, "body", None) == [] and not isinstance(node, ast.Module):
            node.body = [ast.Pass()]  # type: ignore[attr-defined]
        return self._change(node)


def rewrite(node: ast.AST, change: Callable[[Any], Any]) -> Any:
    """In place, innermost first. `change` gives a node, a list of statements or None."""
    return _Rewriter(change).visit(node)


def substituted(node: Node, values: Mapping[str, ast.expr]) -> Node:
    node = deepcopy(node)
    mentions = {name for name in outer_names(node) if isinstance(name.ctx, ast.Load)}

    def fill(part: Any) -> Any:
        return deepcopy(values[part.id]) if part in mentions and part.id in values else part

    filled: Node = rewrite(node, fill)
    return filled


def renamed(statements: Sequence[ast.stmt], names: Mapping[str, str]) -> list[ast.stmt]:
    copies = deepcopy(list(statements))
    for statement in copies:
        for name in list(outer_names(statement)):
            name.id = names.get(name.id, name.id)
        if isinstance(statement, Definition):
            statement.name = names.get(statement.name, statement.name)
    return copies


def unused_name(name: str, taken: set[str]) -> str:
    candidates = (f"{name}_{number}" if number > 1 else name for number in range(1, len(taken) + 2))
    return next(candidate for candidate in candidates if candidate not in taken)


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
