"""What `grade` and `export` share: loading exactly the cases that were meant."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from ..exercise.case_record import RECORD_FILE, missing_case_files, record_case_files
from ..exercise.course import COURSE_FILE
from ..exercise.folder import BUILT_IN
from ..exercise.homework import Homework, find_homework
from ..model.exercise import TIERS
from ..problems import InputError
from ..terminal import shell_word
from ..text import Lang, Text
from .common import guard_private_cases, say

BUILT_IN_NAME = "built-in"


def _named_course(name: str | None) -> Path | None:
    """A course that was not named is never loaded, as it could be a learner's."""
    if name is not None:
        course = None if name == BUILT_IN_NAME else Path(name)
        guard_private_cases(course)
        return course
    here = Path.cwd()
    near = [here, *sorted(here.glob("[!.]*")), *here.parents]
    # Unlike Path.is_file, this does not raise for a folder that may not be entered.
    found = [path for path in near if os.path.isfile(path / COURSE_FILE) and path != BUILT_IN]  # noqa: PTH113
    if found:
        choices = ", ".join(f"`--course {shell_word(os.path.relpath(path))}`" for path in found)
        raise InputError.of(
            f"There is a course here, and without it your own cases would be left out. Say which is meant: {choices}, or `--course {BUILT_IN_NAME}` for the built-in exercises.",
            f"여기에 코스가 있습니다. 코스를 지정하지 않으면 직접 만든 케이스가 빠집니다. 어느 쪽인지 지정하세요: {choices}, 내장 연습문제라면 `--course {BUILT_IN_NAME}`.",
        )
    return None


def load_for_marks(
    course: str | None, name: str, lang: Lang, *, public_only: bool = False
) -> Homework:
    homework = find_homework(_named_course(course), name)
    folders = homework.folders if homework.course else ()
    tiers = tuple(tier for tier in TIERS if tier != "private" or not public_only)
    if missing := [problem for folder in folders for problem in missing_case_files(folder, tiers)]:
        raise InputError(*missing)
    for folder in folders:
        with suppress(OSError):  # a course that cannot be written to is still good for grading
            if any(name.startswith("private") for name in record_case_files(folder)):
                noted = Text(
                    f"{folder / RECORD_FILE} now records that there are private cases. Commit it, so that a clone without them is refused.",
                    f"{folder / RECORD_FILE}에 비공개 케이스가 있다고 기록했습니다. 이 파일을 커밋하면 비공개 케이스가 없는 복제본으로는 채점되지 않습니다.",
                )
                say(noted, lang)
    return homework.public() if public_only else homework


def cases_used(homework: Homework) -> Text:
    example, hidden, private = (
        sum(len(exercise.cases_of(tier)) for exercise in homework.exercises) for tier in TIERS
    )
    name, course = homework.assignment.id, homework.course
    return Text(
        f"{name} · course: {course or BUILT_IN_NAME} · cases: {example} example, {hidden} hidden, {private} private",
        f"{name} · 코스: {course or '내장'} · 케이스: 예제 {example}, 숨은 {hidden}, 비공개 {private}",
    )
