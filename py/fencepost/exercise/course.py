"""A course: a folder with course.toml, and a folder for each exercise under `exercises/`."""

from __future__ import annotations

from pathlib import Path

from ..model.exercise import Exercise
from ..problems import InputError, Problem
from .folder import Folder
from .load import load_exercise

BUILT_IN = Path(__file__).parent.parent / "exercises"
COURSE_FILE = "course.toml"
EXERCISES = "exercises"


def require_course(course: Path) -> None:
    if not (course / COURSE_FILE).is_file():
        raise InputError.of(
            f"This is not a course folder: it has no {COURSE_FILE}. Make one with `fencepost init DIR`.",
            f"{COURSE_FILE} 파일이 없어 코스 폴더가 아닙니다. `fencepost init DIR`로 만드세요.",
            place=str(course),
        )


def exercise_folders(course: Path | None) -> dict[str, Path]:
    """Those that `order` names come first; the rest follow by name."""
    if course:
        require_course(course)
    home = Folder(course or BUILT_IN)
    settings = home.table(COURSE_FILE)
    settings.only("format", "order")
    order = settings.names("order")
    if home.problems:
        raise InputError(*home.problems)
    paths = (course / EXERCISES if course else BUILT_IN).glob("[!._]*")
    found = {path.name: path for path in sorted(paths) if path.is_dir()}
    if not found:
        raise InputError.of(
            "This course has no exercise. Add one with `fencepost new NAME --course DIR`.",
            "이 코스에는 연습문제가 없습니다. `fencepost new NAME --course DIR`로 추가하세요.",
            place=str(course),
        )
    return {name: found[name] for name in order if name in found} | found


def exercise_folder(course: Path | None, name: str) -> Path:
    folders = exercise_folders(course)
    if name not in folders:
        known = ", ".join(folders)
        raise InputError.of(
            f"There is no exercise `{name}`. Choose from: {known}. For your own, pass --course DIR.",
            f"`{name}` 연습문제가 없습니다. 다음 중에서 고르세요: {known}. 직접 만든 문제라면 --course DIR을 지정하세요.",
        )
    return folders[name]


def find_exercise(course: Path | None, name: str) -> Exercise:
    return load_exercise(exercise_folder(course, name))


def load_course(course: Path | None) -> list[Exercise]:
    exercises = []
    problems: list[Problem] = []
    for folder in exercise_folders(course).values():
        try:
            exercises.append(load_exercise(folder))
        except InputError as error:
            problems += error.problems
    if problems:
        raise InputError(*problems)
    return exercises
