"""New course folders and new exercises. Nothing that exists is ever overwritten."""

from __future__ import annotations

import keyword
import re
from collections.abc import Mapping
from pathlib import Path

from ..exercise.course import BUILT_IN, COURSE_FILE, EXERCISES, require_course
from ..problems import InputError, Problem
from ..text import LANGS, Lang, Text

TEMPLATE = Path(__file__).parent / "template"
_PLACEHOLDER = b"your_function"
_IGNORE_RULES = b"""\
# These hold private cases: the case files, the page's downloads and Gradescope exports.
# Git leaves them out, so keep a copy somewhere private.
private*.json*
*.case*.json
*.zip
"""


def init_course(course: Path) -> None:
    files = {
        course / (name if name == Path(COURSE_FILE) else EXERCISES / name): data
        for name, data in _files_in(BUILT_IN).items()
    }
    ignore = course / ".gitignore"
    files[course / EXERCISES / ".gitignore" if ignore.exists() else ignore] = _IGNORE_RULES
    _create(files, [course / COURSE_FILE, course / EXERCISES])


def new_exercise(course: Path, name: str, lang: Lang) -> Path:
    require_course(course)
    function = name.replace("-", "_")
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", function) or keyword.iskeyword(function):
        raise InputError.of(
            "The name also names a Python function. Start with a-z, go on with a-z, 0-9, - or _, and avoid Python's keywords.",
            "이 이름은 파이썬 함수 이름으로도 쓰입니다. a-z로 시작해 a-z, 0-9, -, _만 쓰고 파이썬 예약어는 피하세요.",
            place=name,
        )
    folder = course / EXERCISES / name
    other_lessons = [f"lesson.{other}.md" for other in LANGS if other != lang]
    files = {
        folder / path: data.replace(_PLACEHOLDER, function.encode())
        for path, data in _files_in(TEMPLATE).items()
        if path.name not in other_lessons
    }
    _create(files, [folder])
    return folder


def _files_in(folder: Path) -> dict[Path, bytes]:
    return {
        path.relative_to(folder): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".py", ".md", ".toml", ".json")
    }


def _create(files: Mapping[Path, bytes], must_be_new: list[Path]) -> None:
    message = Text(
        "This already exists, so nothing was written. Choose another name.",
        "이미 있어서 아무것도 쓰지 않았습니다. 다른 이름을 고르세요.",
    )
    if taken := [path for path in must_be_new if path.exists()]:
        raise InputError(*(Problem(Text.same(str(path)), message) for path in taken))
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
