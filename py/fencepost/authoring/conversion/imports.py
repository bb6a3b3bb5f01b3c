"""Works out which imports mean the solution, and writes its names as a case does: bare."""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ...model.snippet import RUN_PROGRAM
from .solution import Solution
from .sources import parse_file
from .syntax import (
    Function,
    argument,
    bound,
    dotted,
    expression,
    is_main_guard,
    last_name,
    parameters,
    renamed,
    rewrite,
    unused_name,
)

_LOADS_A_MODULE = ("import_module", "reload", "__import__", "module_from_spec")
_RUNS_A_PROCESS = {
    "subprocess.run": "finished_program(_0)",
    "subprocess.check_output": "finished_program(_0).stdout",
}


class Imports:
    def __init__(self, solution: Solution, folder: Path) -> None:
        self._solution = solution
        self._folder = folder
        self._modules = {solution.path.stem}
        """What the tests call the solution's module."""
        self._imported: set[str] = set()
        """Those of them that an `import` makes a name of."""
        self._variables: set[str] = set()
        """After `from stack import Stack` and `stack = Stack()`, `stack` is not the module."""
        self._mentioned: set[str] = set()
        shared = (node for node in ast.walk(solution.tree) if isinstance(node, ast.Global))
        self._reassigned = {name for node in shared for name in node.names}
        """Variables of the solution that its functions, or the tests, give a new value."""
        self._aliases: dict[str, str] = {}
        self._neighbours: set[Path] = set()
        self._neighbour_names: set[str] = set()

    def resolve(self, tree: ast.Module) -> list[ast.stmt]:
        """Its statements, with those of the teacher's modules beside it in place of their imports."""
        self._mentioned |= {last_name(node) for node in ast.walk(tree)}
        if not self._looks_inside(tree):
            for function in [node for node in ast.walk(tree) if isinstance(node, Function)]:
                rewrite(function, self._run_by_import)
        rewrite(tree, lambda node: self._import(node, tree))
        self._variables = _variables(tree) - self._imported
        for scope in [node for node in ast.walk(tree) if isinstance(node, Function | ast.Module)]:
            self._free_names(scope)
        self._reassigned |= {
            node.attr
            for node in ast.walk(tree)
            if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store)
            if self._is_module(node.value)
        }
        rewrite(tree, self._use)
        rewrite(tree, self._whole_module)
        return renamed(tree.body, self._aliases)

    def _is_module(self, node: ast.expr) -> bool:
        return dotted(node) in self._modules - self._variables

    def _looks_inside(self, tree: ast.Module) -> bool:
        """Whether the tests use the solution's module for more than running it."""
        nodes = list(ast.walk(tree))
        calls = (node for node in nodes if isinstance(node, ast.Call))
        reloaded = {arg for call in calls if last_name(call) == "reload" for arg in call.args}
        names = (node for node in nodes if isinstance(node, ast.Name) and node not in reloaded)
        return any(name.id == self._solution.path.stem for name in names)

    def _run_by_import(self, node: Any) -> Any:
        """Inside a test, importing a program is a way to run it."""
        stem = self._solution.path.stem
        match node:
            case ast.Import(names=[ast.alias(name=name, asname=None)]):
                runs = name == stem
            case ast.Expr(value=ast.Call(args=[what, *_]) as call):
                words = re.findall(r"\w+", ast.unparse(what))
                runs = last_name(call) in ("import_module", "reload", "exec") and stem in words
            case _:
                runs = False
        return ast.copy_location(ast.Expr(expression("run_file()")), node) if runs else node

    def _import(self, node: Any, tree: ast.Module) -> Any:
        match node:
            case ast.ImportFrom(module="__future__"):
                return None
            case ast.Import(names=aliases):
                return [each for alias in aliases for each in self._module(alias, tree)]
            case ast.ImportFrom(module=None, names=aliases):
                return [each for alias in aliases for each in self._module(alias, tree)]
            case ast.ImportFrom(module=str(module), names=aliases):
                return self._names_from(module, aliases, node, tree)
            case ast.Try(handlers=[first, *_]) if last_name(first.type) in (
                "ImportError",
                "ModuleNotFoundError",
            ):
                return node.body
            case ast.Expr(value=ast.Call() as call) if dotted(call).startswith("sys.path."):
                return None
        return node

    def _module(self, alias: ast.alias, tree: ast.Module) -> list[ast.stmt]:
        local = alias.asname or alias.name
        attributes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
        taken = {node.attr for node in attributes if dotted(node.value) == local}
        if self._is_solution(alias.name, taken):
            self._modules |= {local, alias.name}
            self._imported.add(local)
            return []
        if neighbour := self._neighbour(alias.name):
            self._neighbour_names.add(local)
            return self._read(neighbour)
        return [ast.Import([alias])]

    def _names_from(
        self, module: str, aliases: list[ast.alias], node: ast.stmt, tree: ast.Module
    ) -> list[ast.stmt]:
        if aliases[0].name in self._modules - self._solution.names:
            return [each for alias in aliases for each in self._module(alias, tree)]
        neighbour = self._neighbour(module)
        if self._is_solution(module, {alias.name for alias in aliases}):
            self._modules.add(module)
            neighbour = None
        elif module == "pytest":
            self._aliases |= {alias.asname or alias.name: alias.name for alias in aliases}
        elif not neighbour:
            return [ast.ImportFrom(module, [alias], 0) for alias in aliases]
        self._aliases |= {alias.asname: alias.name for alias in aliases if alias.asname}
        return self._read(neighbour) if neighbour else []

    def _is_solution(self, module: str, taken: set[str]) -> bool:
        if module.rpartition(".")[2] == self._solution.path.stem:
            return True
        if module.partition(".")[0] in {*sys.stdlib_module_names, "pytest"}:
            return False
        neighbour = self._neighbour(module)  # it may be the file that learners fill in
        if taken - {"*"}:
            return (
                taken <= self._solution.names if neighbour else bool(taken & self._solution.names)
            )
        return not neighbour or bool(
            bound(*parse_file(neighbour).body) & set(self._solution.definitions)
        )

    def _neighbour(self, module: str) -> Path | None:
        places = (module.replace(".", "/"), module.rpartition(".")[2])
        paths = (self._folder / f"{place}.py" for place in places)
        return next((path for path in paths if path.is_file()), None)

    def _read(self, path: Path) -> list[ast.stmt]:
        if path in self._neighbours:
            return []
        self._neighbours.add(path)
        return [node for node in self.resolve(parse_file(path)) if not is_main_guard(node)]

    def _free_names(self, scope: Function | ast.Module) -> None:
        """`total = solution.total(x)` must not become `total = total(x)`."""
        taken, own = set(self._taken_from_solution(scope)), bound(*scope.body)
        if names := {name: unused_name(name, taken | own) for name in taken & own}:
            scope.body = renamed(scope.body, names)

    def _taken_from_solution(self, node: ast.AST) -> Iterator[str]:
        for part in ast.walk(node):
            if isinstance(part, ast.Attribute) and self._is_module(part.value):
                yield part.attr

    def _use(self, node: Any) -> Any:
        match node:
            case ast.Attribute(value=ast.Name() | ast.Attribute() as owner):
                module = dotted(owner)
                ours = self._is_module(owner) and node.attr in self._solution.names
                if ours and node.attr in self._reassigned:  # a bare name would keep its old value
                    node.value = expression(f"module_of({self._a_definition()})")
                elif module in self._neighbour_names or (ours and isinstance(node.ctx, ast.Load)):
                    return ast.Name(node.attr, node.ctx)
            case ast.Call(args=[ast.Constant(value=str(target)), *_]) if last_name(node) in (
                "patch",
                "setattr",
            ):
                module, dot, rest = target.partition(".")
                if dot and module in self._modules and self._solution.definitions:
                    where = f"{self._a_definition()}.__module__ + {dot + rest!r}"
                    node.args[0] = expression(where)
            case ast.Call() if dotted(node) in _RUNS_A_PROCESS:
                typed = argument(node, len(node.args), "input") or ast.Constant("")
                return expression(_RUNS_A_PROCESS[dotted(node)], typed)
            case ast.Call() if last_name(node) in ("run_path", "run_module"):
                return expression("run_file()")
            case ast.Name(id="__file__"):
                return ast.Constant("tests.py")
        return node

    def _whole_module(self, node: Any) -> Any:
        """As in `hasattr(solution, "area")` or `patch.object(solution, "input")`."""
        match node:
            case ast.Call(args=[ast.Name() as first, *_]) if self._is_module(first):
                if first.id not in self._solution.names:
                    node.args[0] = expression(f"module_of({self._a_definition()})")
        return node

    def _a_definition(self) -> str:
        """One that the tests use anyway, since learners must define it. It leads to their module."""
        defined = self._solution.definitions
        return next((name for name in defined if name in self._mentioned), RUN_PROGRAM)


def _variables(tree: ast.Module) -> set[str]:
    """The names that the tests give a value to, other than by loading a module."""
    functions = [node for node in ast.walk(tree) if isinstance(node, Function)]
    statements = [*tree.body, *(statement for each in functions for statement in each.body)]
    own = (s for s in statements if last_name(getattr(s, "value", None)) not in _LOADS_A_MODULE)
    return bound(*own).union(*map(parameters, functions))
