"""Packs this package and an exercise or assignment into the zip that Gradescope takes."""

from __future__ import annotations

import io
import json
import stat
import zipfile
from collections.abc import Iterator
from functools import partial
from importlib.metadata import distribution, requires
from pathlib import Path

from ...exercise.course import COURSE_FILE, EXERCISES
from ...exercise.fields import FORMAT
from ...exercise.homework import Homework
from ...reports.gradescope import ungraded_text
from ...sandbox.ipython import transformer_files
from ...submissions.model import NoGrade
from ...text import Lang, Text

HERE = Path(__file__).parent
PACKAGE = HERE.parent.parent
_SCRIPTS = ("setup.sh", "run_autograder")
_NOT_NEEDED = ("site", "exercises")
# The autograder has no command line or report, and Typer does not install on Python 3.10.
UNUSED_LIBRARIES = ("ipython", "typer", "rich", "jinja2", "dukpy", "openpyxl")
_FAULT = Text(
    "The grader itself failed, which says nothing about your code. Tell your instructor, who can run it again.",
    "채점기 자체에 문제가 생겼습니다. 제출한 코드가 틀렸다는 뜻이 아닙니다. 다시 채점할 수 있도록 담당 선생님께 알려 주세요.",
)


def autograder_zip(
    homework: Homework, *, search: int, seed: int, locate: bool, lang: Lang
) -> bytes:
    """The same input gives the same bytes."""
    settings = {
        "name": homework.assignment.id,
        "search": search,
        "seed": seed,
        "locate": locate,
        "lang": lang,
    }
    fault = ungraded_text(NoGrade("not_graded", _FAULT), lang).strip()
    folders = (*homework.folders, *homework.tested_folders)
    files = {
        **{name: _script(name, fault) for name in _SCRIPTS},
        "requirements.txt": _requirements(),
        "settings.json": json.dumps(settings).encode(),
        f"course/{COURSE_FILE}": _course_file(homework).encode(),
        **dict(file for folder in folders for file in _exercise_files(folder)),
        **dict(_package_files()),
        # Python 3.10 would get an older IPython, and with it other marks than the teacher's.
        **transformer_files(),
        "IPython/LICENSE": _ipython_licence(),
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, or unzip ignores the mode of a zip made on Windows
            entry.external_attr = (stat.S_IFREG | (0o755 if name in _SCRIPTS else 0o644)) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _requirements() -> bytes:
    needed = (line for line in requires("fencepost") or () if not line.startswith(UNUSED_LIBRARIES))
    return "".join(f"{line}\n" for line in needed).encode()


def _ipython_licence() -> bytes:
    installed = distribution("ipython")
    return (
        installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE") or ""
    ).encode()


def _script(name: str, fault: str) -> bytes:
    return (HERE / name).read_text(encoding="utf-8").replace("@FAULT@", fault).encode()


def _course_file(homework: Homework) -> str:
    """The course's own names exercises that the zip does not hold."""
    lines = [f"format = {FORMAT}"]
    if homework.is_assignment:
        quoted = partial(json.dumps, ensure_ascii=False)
        points = (f"{quoted(id)} = {worth}" for id, worth in homework.assignment.points.items())
        lines += [
            "[[assignment]]",
            f"id = {quoted(homework.assignment.id)}",
            f"points = {{{', '.join(points)}}}",
        ]
    return "\n".join(lines) + "\n"


def _exercise_files(folder: Path) -> Iterator[tuple[str, bytes]]:
    for path in sorted(folder.rglob("*")):
        inside = path.relative_to(folder.parent)
        if path.is_file() and not any(
            part.startswith((".", "__pycache__")) for part in inside.parts
        ):
            yield f"course/{EXERCISES}/{inside.as_posix()}", path.read_bytes()


def _package_files() -> Iterator[tuple[str, bytes]]:
    for path in sorted(PACKAGE.rglob("*")):
        inside = path.relative_to(PACKAGE)
        if (
            inside.parts[0] not in _NOT_NEEDED
            and "__pycache__" not in inside.parts
            and path.is_file()
        ):
            yield f"fencepost/{inside.as_posix()}", path.read_bytes()
