"""A learner's file of tests, compiled so that each check outside a function is a test too."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from types import CodeType

from . import steps

CHECKING = "_checking"
"""The built-in name of the context manager that stands round each check."""
_IMPORTS = (ast.Import, ast.ImportFrom)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class LearnersFile:
    def __init__(
        self,
        source: str,
        path: str,
        solution: Collection[str],
        rewrite: Callable[[ast.Module], None],
    ) -> None:
        """Raises SyntaxError. `solution` are the names of its modules, and of what is set."""
        body = ast.parse(source, path).body
        defined = {each.name for each in body if isinstance(each, _DEFINITIONS)}
        has_tests = any(name.lower().startswith("test") for name in defined)
        body = [*_as_run(body, as_script=not (has_tests or "TestCase" in source))]
        imports = [each for each in body if isinstance(each, _IMPORTS)]
        self.imports = compile(ast.Module([*imports], []), path, "exec", dont_inherit=True)
        self.uses_solution_early = _uses_early(body, {*solution, *_taken(imports, solution)})
        """Whether what the import leaves behind depends on the solution."""
        tree = ast.Module([_checked(s) if _is_check(s, defined) else s for s in body], [])
        rewrite(ast.fix_missing_locations(tree))
        self.code: CodeType = steps.count_in(compile(tree, path, "exec", dont_inherit=True))


def _as_run(body: Iterable[ast.stmt], *, as_script: bool) -> Iterator[ast.stmt]:
    """pytest runs the tests, so a line that would run them is left out."""
    for statement in body:
        match statement:
            case ast.If(ast.Compare(ast.Name("__name__")), guarded):
                yield from guarded if as_script else ()
            case ast.Expr(ast.Call(ast.Attribute(ast.Name("unittest" | "pytest"), "main"))):
                pass
            case ast.Expr(ast.Call(ast.Name(name), [])) if name.startswith("test"):
                pass
            case _:
                yield statement


def _is_check(statement: ast.stmt, defined: Collection[str]) -> bool:
    return not isinstance(statement, _DEFINITIONS) and any(
        _checks(node, defined) for node in ast.walk(statement)
    )


def _checks(node: ast.AST, defined: Collection[str]) -> bool:
    match node:
        case ast.Expr(ast.Call(ast.Name(name))):
            return name in defined
        case ast.Name("raises") | ast.Attribute(_, "raises") | ast.Assert() | ast.Raise():
            return True
    return False


def _checked(statement: ast.stmt) -> ast.stmt:
    call = ast.Call(ast.Name(CHECKING, ast.Load()), [ast.Constant(statement.lineno)], [])
    return ast.copy_location(ast.With([ast.withitem(call)], [statement]), statement)


def _taken(imports: Iterable[ast.Import | ast.ImportFrom], solution: Collection[str]) -> set[str]:
    own = (each for each in imports if _words(each).intersection(solution))
    return {alias.asname or alias.name for each in own for alias in each.names}


def _uses_early(body: Collection[ast.stmt], names: set[str]) -> bool:
    definitions = {each.name: _words(each) for each in body if isinstance(each, _DEFINITIONS)}
    while more := {name for name, used in definitions.items() if used & names} - names:
        names |= more
    early = (part for each in body if not isinstance(each, _IMPORTS) for part in _early(each))
    return any(_words(part) & names for part in early)


def _early(statement: ast.stmt) -> list[ast.AST]:
    """The parts of it that run when the file is imported."""
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef():
            return [*statement.decorator_list, *statement.args.defaults]
        case ast.ClassDef():
            inner = (part for each in statement.body for part in _early(each))
            return [*statement.decorator_list, *statement.bases, *inner]
        case ast.Expr(ast.Constant()):  # a docstring
            return []
    return [statement]


def _words(node: ast.AST) -> set[str]:
    return set(re.findall(r"\w+", ast.unparse(node)))
