"""Courses to measure on, made with the command as a teacher would."""

from __future__ import annotations

import shutil
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from .process import fencepost
from .setting import Setting

LARGE = 50
PAGES = "def pages(items, size):\n    return -(-items // size)\n"
PAGES_TESTS = """
import pytest
from solution import pages

@pytest.mark.parametrize("items", range(1, 11))
def test_all_fit(items):
    assert items <= 3 * pages(items, 3) < items + 3
"""


@cache
def large_course(setting: Setting) -> Path:
    """The built-in exercises, and copies of `consume`."""
    fencepost("init", course := setting.folder / "large-course")
    exercises = course / "exercises"
    for number in range(len(list(exercises.iterdir())), LARGE):
        copy = shutil.copytree(exercises / "consume", exercises / f"consume_{number}")
        settings = (copy / "exercise.toml").read_text(encoding="utf-8")
        (copy / "exercise.toml").write_text(f'function = "consume"\n{settings}', encoding="utf-8")
    return course


@cache
def kinds_course(setting: Setting) -> Path:
    """The samples of a program, files and a project, and `kept`, whose tests pytest runs."""
    fencepost("init", course := setting.folder / "kinds-course")
    for kind in ("program", "files", "project"):
        fencepost("new", kind, "--kind", kind, "--course", course)
    add_exercise(
        course, "kept", {"solution.py": PAGES, "pages_test.py": PAGES_TESTS}, "solution.py"
    )
    return course


@cache
def public_course(setting: Setting) -> Path:
    fencepost("init", course := setting.folder / "public-course")
    return course


def add_exercise(course: Path, name: str, files: Mapping[str, str], reference: str) -> str:
    """`files` are what the teacher has: the reference, and tests in a file named `*_test.py`."""
    (folder := course.with_name(f"files-of-{name}")).mkdir()
    for file, text in files.items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_text(text, encoding="utf-8")
    tests = next(folder.glob("*_test.py"))
    return fencepost(
        "new", name, "--course", course, "--reference", folder / reference, "--tests", tests
    )
