"""The folders that hold an exercise's kept tests."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress

from ..model.exercise import Case
from ..model.kept import KeptFiles
from .fields import Fields
from .folder import Folder
from .given_files import read_given_files

TESTS, PRIVATE_TESTS = "tests", "private-tests"


def read_kept_files(folder: Folder, settings: Fields, cases: Sequence[Case]) -> KeptFiles:
    """None are read unless a case runs them, so a folder of that name can hold something else."""
    kept = [case for case in cases if case.snippet.test]
    if not kept:
        return KeptFiles()
    files = KeptFiles(
        read_given_files(folder, TESTS),
        read_given_files(folder, PRIVATE_TESTS),
        settings.get("tests_run_in", "."),
        settings.choice("tests_run_by", ("pytest", "unittest")) or "pytest",
    )
    for path, data in files.public.items():
        _refuse_private_tests(folder, path, data)
    for case in kept:
        file = posixpath.normpath(f"{files.run_in}/{case.snippet.test.partition('::')[0]}")
        if file not in files.seen_by(private=case.tier == "private"):
            home = PRIVATE_TESTS if case.tier == "private" else TESTS
            folder.at(f"{case.file} ({case.name})").complain(
                f"It runs a test in {home}/{file}, which is missing.",
                f"{home}/{file} 파일의 테스트를 실행하는 케이스인데 그 파일이 없습니다.",
            )
    return files


def private_definitions(tree: ast.Module) -> Iterator[ast.FunctionDef | ast.ClassDef]:
    """Those that Gradescope would not show to a learner."""
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield from [node] if any(map(_hides, node.decorator_list)) else []


def _hides(decorator: ast.expr) -> bool:
    match decorator:
        case ast.Call(ast.Name("visibility") | ast.Attribute(_, "visibility"), [ast.Constant(to)]):
            return to != "visible"
    return False


def _refuse_private_tests(folder: Folder, path: str, data: bytes) -> None:
    with suppress(SyntaxError, ValueError):  # pytest says so, if it matters
        is_marked = path.endswith(".py") and b"visibility" in data
        for function in private_definitions(ast.parse(data)) if is_marked else ():
            folder.at(f"{TESTS}/{path}:{function.lineno}").complain(
                f"This test is marked as not visible, but all of {TESTS}/ goes into the site. Move it to {PRIVATE_TESTS}/{path}.",
                f"공개하지 않도록 표시된 테스트인데 {TESTS}/ 폴더는 모두 사이트에 들어갑니다. {PRIVATE_TESTS}/{path} 파일로 옮기세요.",
            )
