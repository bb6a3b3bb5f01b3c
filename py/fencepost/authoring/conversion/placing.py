"""Where the reference must lie for the teacher's tests to find it."""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence

from .module import Module
from .syntax import walk

NOT_AVAILABLE = {"numpy", "pandas", "scipy", "matplotlib", "seaborn", "plotly"}
_LIBRARIES = {*sys.stdlib_module_names, *NOT_AVAILABLE, "pytest", "gradescope_utils"}


def as_the_tests_import(
    modules: dict[str, Module], tests: Sequence[ast.Module]
) -> tuple[dict[str, Module], str]:
    """The modules by path, and the main one. The teacher's file may have any name and place."""
    sought = [*_sought(tests)]
    if len(modules) == 1:
        [(path, module)] = modules.items()
        path = path if is_reached(path, tests) else _likeliest_place(path, module, sought)
        return {path: module}, path
    paths = [path for path, _ in sought]
    top = posixpath.commonpath(list(modules))
    inside = {posixpath.relpath(path, top or "."): module for path, module in modules.items()}
    if set(paths) & set(inside):
        modules = inside
    wanted = [path for path in paths if path in modules] or list(modules)
    return modules, max(wanted, key=wanted.count)


def is_reached(path: str, tests: Sequence[ast.Module]) -> bool:
    """By `import`, or by name, as in `import_module("src.diary")` or `join("src", "diary.py")`."""
    texts = (node.value for node in walk(tests) if isinstance(node, ast.Constant))
    words = (text for text in texts if isinstance(text, str) and " " not in text)
    parts = {part for word in words for part in re.split(r"[./\\]", word)}
    return path in dict(_sought(tests)) or set(path.removesuffix(".py").split("/")) <= parts


def _likeliest_place(path: str, module: Module, sought: list[tuple[str, set[str]]]) -> str:
    file = posixpath.basename(path)
    alike = [each for each, _ in sought if posixpath.basename(each) == file]
    fitting = [each for each, names in sought if names <= module.names]
    fitting.sort(key=lambda each: not dict(sought)[each])  # `import *` fits any file
    own = file if file.removesuffix(".py").isidentifier() else "solution.py"
    return (*alike, *fitting, own)[0]


def _sought(tests: Sequence[ast.Module]) -> Iterator[tuple[str, set[str]]]:
    """The paths of the files that the tests import or run, each with the names that they take."""
    for node in walk(tests):
        match node:
            case ast.ImportFrom(str(name), aliases, 0) if _may_be_solution(name):
                yield _path(name), {alias.name for alias in aliases} - {"*"}
            case ast.Import(aliases):
                for alias in (each for each in aliases if _may_be_solution(each.name)):
                    yield _path(alias.name), _attributes(tests, alias.asname or alias.name)
            case ast.Constant(str(text)):
                for path in re.findall(r"(?:^| )(?:\./)?(\w[-\w/]*\.py)(?: |$)", text):
                    yield path, set()


def _may_be_solution(name: str) -> bool:
    return name.partition(".")[0] not in _LIBRARIES


def _path(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _attributes(tests: Sequence[ast.Module], owner: str) -> set[str]:
    nodes = (node for node in walk(tests) if isinstance(node, ast.Attribute))
    return {node.attr for node in nodes if ast.unparse(node.value) == owner}
