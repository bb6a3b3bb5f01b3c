"""`fencepost check`."""

from __future__ import annotations

import sys
import time
from typing import Annotated

import typer

from ..authoring.check import check_exercise
from ..authoring.giveaways import giveaways
from ..authoring.private_offers import private_offers, without_private_cases
from ..exercise.case_record import record_case_files
from ..exercise.course import course_faults, exercise_folder, exercise_folders, with_course_settings
from ..sandbox.host import Sandbox
from ..text import Lang, Text
from .check_report import print_errors, print_private_offers, print_result
from .common import CourseOption, LangOption
from .help import argument, option

SECONDS = 15
SECONDS_BETWEEN_LINES = 2


class _ProgressLines:
    """On standard error, and only once the check has taken long enough to wonder about."""

    def __init__(self, name: str, lang: Lang) -> None:
        self._name, self._lang, self._last = name, lang, time.monotonic()

    def __call__(self, text: Text) -> None:
        if time.monotonic() - self._last >= SECONDS_BETWEEN_LINES:
            self._last = time.monotonic()
            print(f"{self._name}: {text[self._lang]}", file=sys.stderr, flush=True)


_EXERCISE = argument("[EXERCISE]", "Default: all of them.", "기본값은 모든 연습문제입니다.")
_SECONDS = option(
    "Stop trying mutants after this much processor time on one exercise.",
    "연습문제 하나에 이만큼의 CPU 시간(초)을 쓰면 변이 실행을 멈춥니다.",
    min=0,
    max=86_400,
    metavar="N",
)


def check(
    exercise: Annotated[str | None, _EXERCISE] = None,
    seconds: Annotated[int, _SECONDS] = SECONDS,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    folders = exercise_folders(course).values()
    chosen = [exercise_folder(course, exercise)] if exercise else folders
    faults = course_faults(course)
    print_errors(faults, lang)
    sandbox, sound, status = Sandbox(lang), [], 2 if faults else 0
    for folder in chosen:
        result = check_exercise(folder, sandbox, seconds, _ProgressLines(folder.name, lang))
        if course and result.exercise and not result.faults:
            result.faults += giveaways(with_course_settings(result.exercise, course), folder)
        print_result(result, course, lang)
        if course and result.exercise and not result.faults:
            record_case_files(folder)
            sound.append(result.exercise)
        status = max(status, result.status)
    for assignment in without_private_cases(course) if course and not faults else ():
        own = (each for each in sound if each.id in assignment.points)
        if offers := {each.id: private_offers(each, sandbox) for each in own}:
            print_private_offers(assignment.id, offers, course, lang)
    raise typer.Exit(status)
