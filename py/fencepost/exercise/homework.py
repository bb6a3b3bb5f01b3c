"""What one grading run marks: an assignment, or one exercise out of 100."""

from __future__ import annotations

from dataclasses import dataclass, replace
from pathlib import Path

from ..model.assignment import Assignment
from ..model.exercise import Exercise
from ..model.report import MAX_SCORE
from ..problems import InputError
from .course import exercise_folder, exercise_folders, load_assignments
from .load import load_exercise
from .tests_for import tested_folder


@dataclass(frozen=True)
class Homework:
    assignment: Assignment
    exercises: tuple[Exercise, ...]
    folders: tuple[Path, ...]
    course: Path | None

    @property
    def is_assignment(self) -> bool:
        return self.assignment.id not in self.assignment.points

    @property
    def tested_folders(self) -> list[Path]:
        """Of the exercises that learners write tests for."""
        pairs = zip(self.folders, self.exercises, strict=True)
        return [path for own, each in pairs if (path := tested_folder(own, each.tests_for))]

    def public(self) -> Homework:
        return replace(self, exercises=tuple(exercise.public() for exercise in self.exercises))


def find_homework(course: Path | None, name: str) -> Homework:
    assignments = {assignment.id: assignment for assignment in load_assignments(course)}
    if assignments and name not in (known := [*assignments, *exercise_folders(course)]):
        names = ", ".join(known)
        raise InputError.of(
            f"There is no assignment or exercise `{name}`. Choose from: {names}.",
            f"`{name}` 과제나 연습문제가 없습니다. 다음 중에서 고르세요: {names}.",
        )
    assignment = assignments.get(name)
    folders = tuple(
        exercise_folder(course, id) for id in (assignment.points if assignment else [name])
    )
    exercises = tuple(map(load_exercise, folders))
    alone = Assignment(name, exercises[0].title, {name: MAX_SCORE})
    return Homework(assignment or alone, exercises, folders, course)
