"""A starter: what the tests need the learner to define, with every body left out."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from copy import deepcopy

from ...text import Lang, Text
from .doctests import without_examples
from .given import Given
from .module import Module
from .survey import Observed
from .syntax import Function, Import, bound, dotted, last_name, mentioned, taken_from_modules, used

_PART_OF_THE_INTERFACE = ("property", "setter", "staticmethod", "classmethod", "dataclass")
_PROMPT = Text("# Write your program here.\n", "# 여기에 프로그램을 작성하세요.\n")


def interfaces(given: Given, tests: Sequence[Observed]) -> dict[str, list[ast.stmt]]:
    """For each of the reference's modules, by path."""
    trees: list[ast.AST] = [*given.trees.values()]
    trees += [line.statement for cases in given.calls.values() for case in cases for line in case]
    called = {part for test in tests for function in test.called for part in function.split(".")}
    attributes = mentioned(*trees) | called
    reached = used(*trees) | called | taken_from_modules(*trees)
    described = set(given.described.values()) - {""}
    stubs = {}
    for path, module in given.modules.items():
        wanted = module.names
        if path == given.main:
            wanted = wanted & (reached | (attributes & {node.name for node in module.classes}))
        # Among docstrings, what has no doctest of its own is there to help.
        helpers = wanted - described if described else set()
        stubs[path] = _interface(module, wanted, attributes, helpers)
    return stubs


def _interface(
    module: Module, subjects: set[str], attributes: set[str], given: set[str]
) -> list[ast.stmt]:
    """Of each class, the special methods and those among `attributes`. What is `given` is whole."""
    wanted = set(subjects)
    while True:
        stubs = [
            stub
            for node in module.tree.body
            if bound(node) & wanted
            for stub in (
                [node] if bound(node) <= given else _stubs(node, module, wanted, attributes)
            )
        ]
        if used(*stubs) <= wanted:
            return list({ast.dump(stub): stub for stub in stubs}.values())
        wanted |= used(*stubs)


def starter_text(stubs: list[ast.stmt], lang: Lang) -> str:
    text = ""
    for previous, stub in zip([None, *stubs], stubs, strict=False):
        together = type(previous) is type(stub) and isinstance(stub, Import | ast.Assign)
        text += ("\n" if together else "\n\n\n") + ast.unparse(ast.fix_missing_locations(stub))
    text = re.sub(r"(?m)^(class .*:\n)\n", r"\1", text)
    return text.strip() + "\n" if stubs else _PROMPT[lang]


def is_exception(node: ast.ClassDef, module: Module) -> bool:
    earlier = {n.name: n for n in module.tree.body if isinstance(n, ast.ClassDef) and n is not node}
    for name in map(dotted, node.bases):
        base = getattr(builtins, name, None)
        if isinstance(base, type) and issubclass(base, BaseException):
            return True
        if name in earlier and earlier[name].lineno < node.lineno:
            return is_exception(earlier[name], module)
    return False


def _stubs(
    node: ast.stmt, module: Module, wanted: set[str], attributes: set[str]
) -> Iterator[ast.stmt]:
    names = sorted(bound(node) & wanted)
    if isinstance(node, Import):
        kept = deepcopy(node)
        kept.names = [alias for alias in node.names if bound(alias) & wanted]
        yield kept
    elif isinstance(node, Function):
        yield _emptied(node, [])
    elif isinstance(node, ast.ClassDef):
        yield _emptied(node, [] if is_exception(node, module) else [*_members(node, attributes)])
    else:
        yield from (ast.parse(f"{name} = ...").body[0] for name in names)


def _members(node: ast.ClassDef, attributes: set[str]) -> Iterator[ast.stmt]:
    in_defaults = used(*(member.args for member in node.body if isinstance(member, Function)))
    for member in node.body:
        if isinstance(member, Function):
            if member.name in attributes or _is_special(member.name):
                yield _emptied(member, [])
        elif isinstance(member, ast.AnnAssign) and not dotted(member.target).startswith("_"):
            is_plain = isinstance(member.value, ast.Constant | None)
            value = member.value if is_plain else ast.Constant(None)
            yield ast.AnnAssign(member.target, member.annotation, value, 1)
        elif isinstance(member, ast.Assign) and _is_special(getattr(member.value, "id", "")):
            yield member  # such as `__radd__ = __add__`
        elif bound(member) & in_defaults:
            yield member
        elif isinstance(member, ast.Assign):
            for name in sorted(bound(member) & attributes):
                is_enum = any("Enum" in dotted(base) for base in node.bases)
                yield ast.parse(f"{name} = {repr(name.lower()) if is_enum else '...'}").body[0]


def _is_special(name: str) -> bool:
    return name.startswith("__") and name.endswith("__")


def _emptied(node: Function | ast.ClassDef, members: list[ast.stmt]) -> ast.stmt:
    stub = deepcopy(node)
    about = without_examples(ast.get_docstring(node) or "")
    indent = "\n" + " " * (node.col_offset and 4) + "    "
    about = about.replace("\n", indent).replace(indent + "\n", "\n\n") + indent * ("\n" in about)
    stub.body = [ast.Expr(ast.Constant(about))] if about else []
    stub.body += members or [ast.Pass()]
    stub.decorator_list = [d for d in node.decorator_list if last_name(d) in _PART_OF_THE_INTERFACE]
    return stub
