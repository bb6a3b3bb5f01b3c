"""A course: a folder with course.toml, and a folder for each exercise under `exercises/`."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

from ..model.assignment import Assignment
from ..model.exercise import Exercise
from ..problems import InputError, Problem, raise_any
from ..text import Text
from .fields import Fields
from .folder import BUILT_IN, Folder
from .load import load_exercise

COURSE_FILE = "course.toml"
EXERCISES = "exercises"
MAX_POINTS = 100_000


def require_course(course: Path) -> None:
    if not (course / COURSE_FILE).is_file():
        raise InputError.of(
            f"This is not a course folder: it has no {COURSE_FILE}. Make one with `fencepost init DIR`.",
            f"{COURSE_FILE} 파일이 없어 코스 폴더가 아닙니다. `fencepost init DIR`로 만드세요.",
            place=str(course),
        )


def exercise_folders(course: Path | None) -> dict[str, Path]:
    """Those that `order` names come first, then those of each assignment, then the rest by name."""
    if course:
        require_course(course)
    home = Folder(course or BUILT_IN)
    settings = home.table(COURSE_FILE)
    settings.only("format", "order", "assignment", "show_repair")
    settings.get("show_repair", True)
    order = settings.names("order")
    raise_any(home.problems)
    paths = (course / EXERCISES if course else BUILT_IN).glob("[!._]*")
    found = {path.name: path for path in sorted(paths) if path.is_dir()}
    if not found:
        raise InputError.of(
            "This course has no exercise. Add one with `fencepost new NAME --course DIR`.",
            "이 코스에는 연습문제가 없습니다. `fencepost new NAME --course DIR`로 추가하세요.",
            place=str(course),
        )
    return {name: found[name] for name in (*order, *_assigned(settings)) if name in found} | found


def _assigned(settings: Fields) -> list[str]:
    """Whatever is wrong with an assignment is for `load_assignments` to say."""
    assignments = settings.each("assignment", "id")
    return [name for each in assignments for name in each.get("points", dict[str, float]())]


def course_faults(course: Path | None) -> list[Problem]:
    """What is wrong in course.toml. A wrong name in `order` stops a site, but not grading."""
    exercises, home = exercise_folders(course), Folder(course or BUILT_IN)
    settings, known = home.table(COURSE_FILE), ", ".join(exercises)
    for name in settings.names("order"):
        # `init` writes the samples' names there, and a teacher may well delete the samples.
        if name not in exercises and name not in exercise_folders(None):
            settings.complain(
                f"`order` names `{name}`, but there is no such exercise. Choose from: {known}.",
                f"`order`에 적은 `{name}` 연습문제가 없습니다. 다음 중에서 고르세요: {known}.",
            )
    try:
        load_assignments(course)
    except InputError as error:
        return [*home.problems, *error.problems]
    return home.problems


def with_course_settings(exercise: Exercise, course: Path | None) -> Exercise:
    """With what course.toml decides about its place on a site."""
    settings = Folder(course or BUILT_IN).table(COURSE_FILE)

    def is_published(id: str, stated: bool | None) -> bool:
        return id not in _assigned(settings) if stated is None else stated

    if exercise.tests_for and not is_published(exercise.id, exercise.publish_tests):
        sources = {s: code for s, code in exercise.sources.items() if not s.startswith("answer")}
        exercise = replace(exercise, sources=sources)
    return replace(
        exercise,
        shows_repair=settings.get("show_repair", True),
        publish_answer=is_published(exercise.tests_for or exercise.id, exercise.publish_answer),
    )


def load_assignments(course: Path | None) -> list[Assignment]:
    """In the order of course.toml."""
    exercises = exercise_folders(course)
    home = Folder(course or BUILT_IN)
    assignments: list[Assignment] = []
    for fields in home.table(COURSE_FILE).each("assignment", "id"):
        fields.only("id", "title", "points")
        name = fields.get("id", "", required=True)
        if name in exercises or any(name == other.id for other in assignments):
            fields.complain(
                "An exercise or another assignment has this id. Choose another.",
                "연습문제나 다른 과제가 이미 쓰는 id입니다. 다른 id를 고르세요.",
            )
        title = fields.text("title", ()) or Text.same(name)
        assignments.append(Assignment(name, title, _points(fields, exercises)))
    raise_any(home.problems)
    return assignments


def _points(fields: Fields, exercises: Collection[str]) -> dict[str, float]:
    points: dict[str, float] = fields.get("points", {})
    known = ", ".join(exercises)
    if not points:
        example = f"points = {{{next(iter(exercises))} = 10}}"
        fields.complain(
            f"List its exercises with their points, as in `{example}`.",
            f"`{example}`처럼 연습문제와 배점을 적으세요.",
        )
    for name, worth in points.items():
        if name not in exercises:
            fields.complain(
                f"There is no exercise `{name}`. Choose from: {known}.",
                f"`{name}` 연습문제가 없습니다. 다음 중에서 고르세요: {known}.",
            )
        elif type(worth) not in (int, float) or not 0.01 <= worth <= MAX_POINTS:
            fields.complain(
                f"The points of `{name}` must be a number from 0.01 to {MAX_POINTS}.",
                f"`{name}`의 배점은 0.01 이상 {MAX_POINTS} 이하의 숫자여야 합니다.",
            )
    return points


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
    raise_any(problems)
    return exercises
