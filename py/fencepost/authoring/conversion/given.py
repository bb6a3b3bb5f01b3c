"""The files that a teacher gives to `new`, as they will lie in the working folder."""

from __future__ import annotations

import ast
import posixpath
import re
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from ...problems import InputError
from ...text import Text
from .doctests import as_doctest_file, code_in, docstrings, has_prompt
from .module import Module, split_off_tests
from .scripts import for_pytest, has_check, is_test
from .sources import parse_file, read_text
from .syntax import Definition, imported_modules, walk
from .teacher_folder import TeacherFolder

NOT_AVAILABLE = {"numpy", "pandas", "scipy", "matplotlib", "seaborn", "plotly"}
NO_PACKAGES = Text(
    "NumPy, pandas and plots are not available: code runs with Python's standard library alone.",
    "NumPy, pandas, 그래프는 쓸 수 없습니다. 코드는 파이썬 표준 라이브러리만으로 실행됩니다.",
)
_CODING_LINE = re.compile(r"\A((?:#.*\n)?#.*?coding[:=][ \t]*)[-\w.]+")


@dataclass
class Given:
    folder: TeacherFolder
    modules: dict[str, Module]
    """The reference, by path."""
    main: str
    tests: dict[str, str] = field(default_factory=dict)
    """What pytest is to run, by path."""
    described: dict[str, str] = field(default_factory=dict)
    """For each file of doctests that came out of a docstring, what the docstring describes."""
    calls: dict[str, ast.Module] = field(default_factory=dict)
    """The files that only call the solution, and state no results."""

    @property
    def module(self) -> Module:
        return self.modules[self.main]

    @cached_property
    def import_name(self) -> str:
        return self.main.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def read_given(reference: Path, tests: Sequence[Path]) -> Given:
    paths = sorted(reference.rglob("[!.]*.py")) if reference.is_dir() else [reference]
    paths = [p for p in paths if p == reference or not _is_among_tests(p, tests)]
    if not paths:
        raise InputError.of(
            "It holds no Python file.", "파이썬 파일이 없습니다.", place=str(reference)
        )
    folder = TeacherFolder([*paths, *tests])
    for path in paths:
        if NOT_AVAILABLE & {name.partition(".")[0] for name in imported_modules(parse_file(path))}:
            raise InputError.of(NO_PACKAGES.en, NO_PACKAGES.ko, place=str(path))
    holds_tests = {path.resolve() for path in tests or paths}
    split = {path: (Module(_read(path)), "") for path in paths}
    split |= {
        p: split_off_tests(module) for p, (module, _) in split.items() if p.resolve() in holds_tests
    }
    modules = {folder.name_of(path): module for path, (module, _) in split.items()}
    own = {path.resolve(): text for path, (_, text) in split.items()}
    texts = {path: _read(path) for path in tests or paths}
    trees = {path: _code(path, text) for path, text in texts.items()}
    outside = [tree for path, tree in trees.items() if path.resolve() not in own]
    given = Given(folder, *_as_the_tests_import(modules, outside))
    for path, text in texts.items():
        if path.resolve() in own:
            _add_own_tests(given, path, own[path.resolve()])
        else:
            _add_tests(given, path, text)
    return given


def _read(path: Path) -> str:
    return _CODING_LINE.sub(r"\1utf-8", read_text(path))


def _is_among_tests(path: Path, tests: Sequence[Path]) -> bool:
    is_named_so = path.name == "conftest.py" or re.fullmatch(r"test_.*|.*_test", path.stem)
    return bool(is_named_so) or any(path.samefile(test) for test in tests)


def _code(path: Path, text: str) -> ast.Module:
    return code_in(text) if path.suffix != ".py" and has_prompt(text) else parse_file(path)


def _add_tests(given: Given, path: Path, text: str) -> None:
    name = given.folder.name_of(path.with_suffix(""))
    if path.suffix != ".py" and has_prompt(text):
        given.tests[f"{name}.txt"] = as_doctest_file(text, given.import_name)
        return
    tree = parse_file(path)
    loose = [node for node in tree.body if not isinstance(node, Definition)]
    if any(map(is_test, tree.body)) or has_check(*loose):
        given.tests[f"{name}.py"] = for_pytest(text, given.import_name, given.module.names)
    elif any(docstrings(tree)):
        _add_docstrings(given, path)
    elif has_check(tree):  # in helpers that the lines call
        given.tests[f"{name}.py"] = for_pytest(text, given.import_name, given.module.names)
    else:
        given.calls[given.folder.name_of(path)] = tree


def _add_own_tests(given: Given, path: Path, beside_solution: str) -> None:
    _add_docstrings(given, path)
    if beside_solution:
        text = for_pytest(beside_solution, given.import_name, given.module.names)
        given.tests[f"test_{path.stem}.py"] = text


def _add_docstrings(given: Given, path: Path) -> None:
    """They become files, since a learner may change the docstrings in their own."""
    name = given.folder.name_of(path)
    module = name.removesuffix(".py").replace("/", ".") if name in given.modules else None
    for owner, docstring in docstrings(parse_file(path)):
        file = f"doctest_{owner or path.stem}.txt"
        given.tests[file] = as_doctest_file(docstring, module or given.import_name)
        given.described[file] = owner.partition(".")[0]


def _as_the_tests_import(
    modules: dict[str, Module], tests: Sequence[ast.Module]
) -> tuple[dict[str, Module], str]:
    """The modules by path, and the main one. The teacher's file may have any name and place."""
    sought = [pair for tree in tests for pair in _sought(tree)]
    if len(modules) == 1:
        [(path, module)] = modules.items()
        path = _place_of_one(path, module, sought, set(_strings(tests)))
        return {path: module}, path
    paths = [path for path, _ in sought]
    top = posixpath.commonpath(list(modules))
    inside = {posixpath.relpath(path, top or "."): module for path, module in modules.items()}
    if set(paths) & set(inside):
        modules = inside
    wanted = [path for path in paths if path in modules] or list(modules)
    return modules, max(wanted, key=wanted.count)


def _place_of_one(
    path: str, module: Module, sought: list[tuple[str, set[str]]], words: set[str]
) -> str:
    file = posixpath.basename(path)
    if path in dict(sought) or _is_named(path, words):
        return path
    alike = [each for each, _ in sought if posixpath.basename(each) == file]
    fitting = [each for each, names in sought if names <= module.names]
    fitting.sort(key=lambda each: not dict(sought)[each])  # `import *` fits any file
    own = file if file.removesuffix(".py").isidentifier() else "solution.py"
    return (*alike, *fitting, own)[0]


def _is_named(path: str, words: set[str]) -> bool:
    """As by `import_module("src.diary")`, or `os.path.join("src", "diary.py")`."""
    parts = {part for word in words for part in re.split(r"[./\\]", word) if " " not in word}
    return set(path.removesuffix(".py").split("/")) <= parts


def _strings(trees: Sequence[ast.Module]) -> Iterator[str]:
    constants = (node.value for node in walk(trees) if isinstance(node, ast.Constant))
    return (value for value in constants if isinstance(value, str))


def _sought(tree: ast.Module) -> Iterator[tuple[str, set[str]]]:
    """The paths of the files that a test imports or runs, each with the names that it takes."""
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(str(name), aliases, 0) if _may_be_solution(name):
                yield _path(name), {alias.name for alias in aliases} - {"*"}
            case ast.Import(aliases):
                for alias in (each for each in aliases if _may_be_solution(each.name)):
                    yield _path(alias.name), _attributes(tree, alias.asname or alias.name)
            case ast.Constant(str(text)):
                for path in re.findall(r"(?:^| )(?:\./)?(\w[-\w/]*\.py)(?: |$)", text):
                    yield path, set()


def _may_be_solution(name: str) -> bool:
    return name.partition(".")[0] not in {
        *sys.stdlib_module_names,
        *NOT_AVAILABLE,
        "pytest",
        "gradescope_utils",
    }


def _path(module: str) -> str:
    return module.replace(".", "/") + ".py"


def _attributes(tree: ast.Module, owner: str) -> set[str]:
    nodes = (node for node in ast.walk(tree) if isinstance(node, ast.Attribute))
    return {node.attr for node in nodes if ast.unparse(node.value) == owner}
