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

from ...problems import InputError, Problem
from ...text import Text
from .doctests import (
    as_doctest_files,
    code_in,
    docstrings,
    has_prompt,
    is_case_file,
    plain_calls,
    written_cases,
)
from .exact import Line, NotExact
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
NO_TESTS = Text(
    "No test was found. With --tests, give doctests (`>>> `), `assert` lines, plain calls, or a file for unittest or pytest. A test that only prints its verdict has no assertion.",
    "테스트를 찾지 못했습니다. --tests에 doctest(`>>> `), `assert` 줄, 단순한 호출, unittest나 pytest 파일 중 하나를 지정하세요. 결과를 출력만 하는 테스트는 검사하는 것이 없어 쓸 수 없습니다.",
)
_CODING_LINE = re.compile(r"\A((?:#.*\n)?#.*?coding[:=][ \t]*)[-\w.]+")


@dataclass
class Given:
    folder: TeacherFolder
    modules: dict[str, Module]
    """The reference, by path."""
    main: str
    originals: frozenset[str] = frozenset()
    """The paths at which the teacher has the reference."""
    tests: dict[str, str] = field(default_factory=dict)
    """What pytest is to run, by path."""
    described: dict[str, str] = field(default_factory=dict)
    """For each file of doctests, what its docstring describes, if it came out of one."""
    calls: dict[str, list[list[Line]]] = field(default_factory=dict)
    """By file, the cases that are no tests for pytest: the reference gives their results."""

    @property
    def module(self) -> Module:
        return self.modules[self.main]

    @property
    def solution_paths(self) -> set[str]:
        """A file of the teacher's there would be imported in the place of the learner's."""
        folders = {posixpath.dirname(test) for test in self.tests}
        beside_tests = {posixpath.join(each, path) for each in folders for path in self.modules}
        return {*self.modules, *self.originals, *beside_tests} - self.tests.keys()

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
    given = Given(folder, *_as_the_tests_import(modules, outside), frozenset(modules))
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
    is_doctest = path.suffix != ".py" and has_prompt(text)
    try:
        tree = code_in(text) if is_doctest else parse_file(path)
        for _, docstring in () if is_doctest else docstrings(tree):
            code_in(docstring)
    except ValueError as error:
        raise InputError.of(
            f"doctest cannot read this: {error}. Correct it.",
            f"doctest가 읽을 수 없습니다: {error}. 고치세요.",
            place=str(path),
        ) from None
    return tree


def _add_tests(given: Given, path: Path, text: str) -> None:
    name, stem = given.folder.name_of(path), given.folder.name_of(path.with_suffix(""))
    if path.suffix != ".py" and has_prompt(text):
        if is_case_file(text):
            given.calls[name] = written_cases(text, given.import_name)
        else:
            _add_doctest(given, stem, text, given.import_name)
        return
    tree = parse_file(path)
    loose = [node for node in tree.body if not isinstance(node, Definition)]
    if any(docstrings(tree)) and not (any(map(is_test, tree.body)) or has_check(*loose)):
        _add_docstrings(given, path)
    elif any(map(is_test, tree.body)) or has_check(tree):
        finds_it = given.main in dict(_sought(tree)) or _is_named(given.main, set(_strings([tree])))
        assumed = set() if finds_it else given.module.names
        given.tests[f"{stem}.py"] = for_pytest(text, given.import_name, assumed)
    else:
        try:
            given.calls[name] = plain_calls(tree, given.import_name, given.module.names)
        except NotExact:
            raise InputError(Problem(Text.same(name), NO_TESTS)) from None


def _add_doctest(given: Given, stem: str, text: str, module: str, describes: str = "") -> None:
    files = list(as_doctest_files(text, module, given.module.names))
    for number, session in enumerate(files, 1):
        file = f"{stem}_{number}.txt" if len(files) > 1 else f"{stem}.txt"
        given.tests[file], given.described[file] = session, describes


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
        stem, describes = f"doctest_{owner or path.stem}", owner.partition(".")[0]
        _add_doctest(given, stem, docstring, module or given.import_name, describes)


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
