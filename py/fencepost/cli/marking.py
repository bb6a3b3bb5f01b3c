"""What `grade` and `export` share: their options, and loading exactly the cases that were meant."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..problems import InputError, Problem
from ..terminal import printable, shell_word
from ..text import Lang, Text
from .common import guard_private_cases
from .help import helped

if TYPE_CHECKING:
    from ..exercise.homework import Homework

BUILT_IN_NAME = "built-in"
MAX_SEARCH = 100_000

HomeworkArgument = Annotated[
    str,
    typer.Argument(
        metavar="EXERCISE",
        help=helped("An exercise's or an assignment's id.", "연습문제나 과제의 id입니다."),
    ),
]
NamedCourseOption = Annotated[
    str | None,
    typer.Option(
        "--course",
        metavar="DIR",
        help=helped(
            f"A course folder, or `{BUILT_IN_NAME}`. Needed if a course is in or beside this folder.",
            f"코스 폴더 또는 `{BUILT_IN_NAME}`(내장 연습문제)입니다. 현재 폴더 가까이에 코스가 있으면 꼭 지정해야 합니다.",
        ),
    ),
]
SearchOption = Annotated[
    int,
    typer.Option(
        metavar="N",
        min=0,
        max=MAX_SEARCH,
        help=helped(
            "Generated inputs to try; 0 means cases only.",
            "생성해서 시험할 입력의 수입니다. 0이면 케이스만 씁니다.",
        ),
    ),
]
SeedOption = Annotated[
    int,
    typer.Option(
        metavar="N",
        help=helped("The seed of the generated inputs.", "입력을 생성할 때 쓰는 시드입니다."),
    ),
]
LocateOption = Annotated[
    bool,
    typer.Option(
        "--locate",
        help=helped(
            "Also look for the smallest repair of failing code. Feedback names its line and kind.",
            "실패한 코드를 고치는 가장 작은 수정도 찾습니다. 피드백에는 그 줄과 수정의 종류만 나옵니다.",
        ),
    ),
]


def say(text: Text, lang: Lang) -> None:
    print(printable(text[lang]), file=sys.stderr)


def named_course(name: str | None) -> Path | None:
    """A course that was not named is never loaded, as it could be a learner's."""
    from ..exercise.course import COURSE_FILE
    from ..exercise.folder import BUILT_IN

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
    course: Path | None, name: str, lang: Lang, *, public_only: bool = False
) -> Homework:
    from ..exercise.case_record import RECORD_FILE, missing_case_files, record_case_files
    from ..exercise.homework import find_homework
    from ..model.exercise import TIERS

    homework = find_homework(course, name)
    tiers = tuple(tier for tier in TIERS if tier != "private" or not public_only)
    missing: list[Problem] = []
    for folder in homework.folders if course else ():
        missing += missing_case_files(folder, tiers)
    if missing:
        raise InputError(*missing)
    homework = homework.public() if public_only else homework
    for folder in homework.folders if course else ():
        with suppress(OSError):  # a course that cannot be written to is still good for grading
            if any(name.startswith("private") for name in record_case_files(folder)):
                noted = Text(
                    f"{folder / RECORD_FILE} now records that there are private cases. Commit it, so that a clone without them is refused.",
                    f"{folder / RECORD_FILE}에 비공개 케이스가 있다고 기록했습니다. 이 파일을 커밋하면 비공개 케이스가 없는 복제본으로는 채점되지 않습니다.",
                )
                say(noted, lang)
    return homework


def cases_used(course: Path | None, homework: Homework) -> Text:
    from ..model.exercise import TIERS

    example, hidden, private = (
        sum(len(exercise.cases_of(tier)) for exercise in homework.exercises) for tier in TIERS
    )
    name = homework.assignment.id
    return Text(
        f"{name} · course: {course or BUILT_IN_NAME} · cases: {example} example, {hidden} hidden, {private} private",
        f"{name} · 코스: {course or '내장'} · 케이스: 예제 {example}, 숨은 {hidden}, 비공개 {private}",
    )
