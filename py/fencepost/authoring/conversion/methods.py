"""Makes plain functions and variables of a test class's members."""

from __future__ import annotations

import ast
from typing import Any

from .syntax import (
    Function,
    dotted,
    expression,
    renamed,
    rewrite,
)


def splice_super(method: Function, inherited: Function) -> None:
    def splice(node: Any) -> Any:
        is_super = isinstance(node, ast.Expr) and dotted(node.value) == f"super.{method.name}"
        return inherited.body if is_super else node

    rewrite(method, splice)


def without_self(member: ast.stmt, selves: set[str], names: dict[str, str]) -> None:
    inner = {id(n) for c in ast.walk(member) if isinstance(c, ast.ClassDef) for n in ast.walk(c)}
    assigned = set()

    def plain(node: Any) -> Any:
        if id(node) in inner:
            return node
        match node:
            case ast.Attribute(value=ast.Name(id=owner)) if owner in selves and node.attr in names:
                if isinstance(node.ctx, ast.Store):
                    assigned.add(names[node.attr])
                return ast.Name(names[node.attr], node.ctx)
            case ast.Attribute(value=ast.Name(id="self")) if node.attr.startswith("assert"):
                node.value = expression("TestCase()")  # a rare one, such as assertWarns
            case ast.Expr(value=ast.Call()) if dotted(node.value).startswith("super."):
                return None
        return node

    rewrite(member, plain)
    if not isinstance(member, Function):
        vars(member).update(vars(renamed([member], names)[0]))
        return
    kinds = [d for d in member.decorator_list if dotted(d) in ("staticmethod", "classmethod")]
    member.decorator_list = [d for d in member.decorator_list if d not in kinds]
    member.name = names.get(member.name, member.name)
    if "staticmethod" not in map(dotted, kinds):
        del member.args.args[:1]
    if assigned:
        member.body.insert(0, ast.Global(sorted(assigned)))
