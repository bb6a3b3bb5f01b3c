"""The files that a teacher gives to `new`, as they will lie in the working folder."""

from __future__ import annotations

import ast
import posixpath
import re
from collections.abc import Sequence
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
from .placing import NOT_AVAILABLE, as_the_tests_import, is_reached
from .scripts import for_pytest, has_check, is_test
from .sources import parse, parse_file, read_text
from .syntax import Definition, first_line, imported_modules
from .teacher_folder import TeacherFolder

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

    @cached_property
    def trees(self) -> dict[str, ast.Module]:
        """The code of `tests`."""
        tests = self.tests.items()
        return {path: (parse if path.endswith(".py") else code_in)(text) for path, text in tests}

    @cached_property
    def functions(self) -> dict[tuple[str, int] | None, ast.FunctionDef]:
        """Those of `tests`, by file and first line."""
        nodes = ((path, node) for path, tree in self.trees.items() for node in ast.walk(tree))
        return {(path, first_line(n)): n for path, n in nodes if isinstance(n, ast.FunctionDef)}


def read_given(reference: Path, tests: Sequence[Path]) -> Given:
    """With no `tests`, they stand in the reference's own files."""
    paths = _reference_files(reference, tests)
    folder = TeacherFolder([*paths, *tests])
    holders = {path.resolve(): path for path in tests or paths}
    modules, beside_solution = {}, {}
    for path in paths:
        module = Module(_read(path))
        if path.resolve() in holders:
            module, beside_solution[path.resolve()] = split_off_tests(module)
        modules[folder.name_of(path)] = module
    trees = {place: _code(path) for place, path in holders.items()}
    outside = [tree for place, tree in trees.items() if place not in beside_solution]
    given = Given(folder, *as_the_tests_import(modules, outside), frozenset(modules))
    for place, path in holders.items():
        if place in beside_solution:
            _add_own_tests(given, path, beside_solution[place])
        else:
            _add_tests(given, path)
    return given


def _reference_files(reference: Path, tests: Sequence[Path]) -> list[Path]:
    paths = [reference]
    if reference.is_dir():
        paths = [p for p in sorted(reference.rglob("[!.]*.py")) if not _is_among_tests(p, tests)]
    if not paths:
        raise InputError.of(
            "It holds no Python file.", "파이썬 파일이 없습니다.", place=str(reference)
        )
    for path in paths:
        if NOT_AVAILABLE & {name.partition(".")[0] for name in imported_modules(parse_file(path))}:
            raise InputError.of(NO_PACKAGES.en, NO_PACKAGES.ko, place=str(path))
    return paths


def _read(path: Path) -> str:
    return _CODING_LINE.sub(r"\1utf-8", read_text(path))


def _is_among_tests(path: Path, tests: Sequence[Path]) -> bool:
    is_named_so = path.name == "conftest.py" or re.fullmatch(r"test_.*|.*_test", path.stem)
    return bool(is_named_so) or any(path.samefile(test) for test in tests)


def _code(path: Path) -> ast.Module:
    text = _read(path)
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


def _add_tests(given: Given, path: Path) -> None:
    text = _read(path)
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
        assumed = set() if is_reached(given.main, [tree]) else given.module.names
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
