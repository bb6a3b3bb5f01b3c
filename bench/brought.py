"""The exercises of public courses, each brought over with one `fencepost new`."""

from __future__ import annotations

import json
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from subprocess import CalledProcessError

from .courses import public_course
from .process import COMMAND, timed
from .setting import Setting


@dataclass(frozen=True)
class Brought:
    name: str
    folder: Path
    """Where the teacher runs the tests."""
    reference: str
    tests: list[str]
    runner: str
    solution: str
    also_right: list[str]
    wrong: list[str]
    """By the course's own tests."""
    tests_left_out: int = 0
    ms: float = 0
    """That `new` took."""


@cache
def bring_over(setting: Setting, course: str) -> tuple[list[Brought], int]:
    """Those that `new` took into the public course, and the number that it was given."""
    given = list(_exercism(setting) if course == "exercism" else _whole_course(setting, course))
    brought, into = [], ("--course", str(public_course(setting)))
    for each in given:
        files = ["--reference", each.reference, *(f"--tests={test}" for test in each.tests)]
        try:
            run = timed(COMMAND, "new", each.name, *files, *into, one_core=False, cwd=each.folder)
        except CalledProcessError:
            print(f"`new` refused {each.name}.", file=sys.stderr)
        else:
            left_out = sum(line.startswith(b"  ") for line in run.output.splitlines())
            brought.append(replace(each, tests_left_out=left_out, ms=run.ms))
    return brought, len(given)


def _exercism(setting: Setting) -> Iterator[Brought]:
    assert setting.public
    lines = (setting.public / "exercism.jsonl").read_text(encoding="utf-8").splitlines()
    for row in map(json.loads, lines[:: setting.every]):
        name, reference, solution = row["name"], f"{row['module']}.py", row["solution"]
        folder = setting.folder / "exercism" / name
        for file, text in (row["files"] | {reference: solution}).items():
            (folder / file).parent.mkdir(parents=True, exist_ok=True)
            (folder / file).write_text(text, encoding="utf-8")
        tests = [file for file in row["files"] if file.endswith("_test.py")]
        yield Brought(name, folder, reference, tests, "unittest", solution, [], row["wrong"])


def _whole_course(setting: Setting, course: str) -> Iterator[Brought]:
    assert setting.public
    if not (setting.folder / course).exists():
        shutil.unpack_archive(setting.public / "courses.tar.xz", setting.folder)
    for path in sorted((setting.folder / course).glob("*/exercise.json"))[:: setting.every]:
        about = json.loads(path.read_text(encoding="utf-8"))
        folder = path.parent / about.get("cwd", ".")
        yield Brought(
            f"{course}-{path.parent.name}",
            folder,
            about["solution"],
            about["tests"],
            about["runner"],
            (folder / about["solution"]).read_text(encoding="utf-8"),
            [each["source"] for each in about["variants"] if each["passes"]],
            [each["source"] for each in about["variants"] if not each["passes"]],
        )
