"""New course folders and new exercises. Nothing that exists is ever overwritten."""

from __future__ import annotations

import keyword
import re
import shutil
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from ..exercise.case_record import record_case_files
from ..exercise.course import COURSE_FILE, EXERCISES, exercise_folders, require_course
from ..exercise.folder import BUILT_IN
from ..problems import InputError, Problem
from ..text import LANGS, Lang, Text
from .private_cases import IGNORE_RULES, ignore_private_cases

Kind = Literal["function", "class", "program", "files", "project"]

TEMPLATES = Path(__file__).parent / "templates"


def init_course(course: Path) -> None:
    files = {
        course / (name if name == Path(COURSE_FILE) else EXERCISES / name): data
        for name, data in _files_in(BUILT_IN).items()
    }
    ignore = course / ".gitignore"
    files[course / EXERCISES / ".gitignore" if ignore.exists() else ignore] = IGNORE_RULES
    _require_new(course / COURSE_FILE, course / EXERCISES)
    _write(files)
    for folder in exercise_folders(course).values():
        record_case_files(folder)


def new_folder(course: Path, name: str) -> Path:
    """Where the exercise will go. Nothing is written yet."""
    require_course(course)
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,63}", name):
        raise InputError.of(
            "The name is used for a folder and in addresses. Start with a-z, and go on with a-z, 0-9, - or _.",
            "이 이름은 폴더와 주소에 쓰입니다. a-z로 시작해 a-z, 0-9, -, _만 쓰세요.",
            place=name,
        )
    _require_new(course / EXERCISES / name)
    return course / EXERCISES / name


def template_files(name: str, kind: Kind, lang: Lang) -> dict[Path, bytes]:
    function = name.replace("-", "_")
    class_name = function.title().replace("_", "")
    if keyword.iskeyword(class_name if kind == "class" else function):
        raise InputError.of(
            "The name is also used in Python code, where it is a keyword. Choose another.",
            "이 이름은 파이썬 코드에도 쓰이는데 예약어입니다. 다른 이름을 고르세요.",
            place=name,
        )
    other_lessons = [f"lesson.{other}.md" for other in LANGS if other != lang]
    return {
        path: data.replace(b"your_function", function.encode()).replace(
            b"YourClass", class_name.encode()
        )
        for path, data in _files_in(TEMPLATES / kind).items()
        if path.name not in other_lessons
    }


def write_exercise(folder: Path, files: Mapping[Path, bytes]) -> None:
    """Whole or not at all."""
    folder.mkdir(parents=True)
    try:
        _write({folder / path: data for path, data in files.items()})
        record_case_files(folder)
        ignore_private_cases(folder.parent)
    except BaseException:
        shutil.rmtree(folder)
        raise


def _files_in(folder: Path) -> dict[Path, bytes]:
    return {
        path.relative_to(folder): path.read_bytes()
        for path in sorted(folder.rglob("*"))
        if path.suffix in (".py", ".md", ".toml", ".json", ".txt", ".csv")
    }


def _require_new(*paths: Path) -> None:
    message = Text(
        "This already exists, so nothing was written. Choose another name.",
        "이미 있어서 아무것도 쓰지 않았습니다. 다른 이름을 고르세요.",
    )
    if taken := [path for path in paths if path.exists()]:
        raise InputError(*(Problem(Text.same(str(path)), message) for path in taken))


def _write(files: Mapping[Path, bytes]) -> None:
    for path, data in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(data)
