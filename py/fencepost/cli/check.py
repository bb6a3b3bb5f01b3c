"""`fencepost check`."""

from __future__ import annotations

from typing import Annotated

import typer

from .common import CourseOption, LangOption, reporting_errors


def check(
    exercise: Annotated[
        str | None, typer.Argument(metavar="[EXERCISE]", help="Default: all of them.")
    ] = None,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    """Find what is wrong with an exercise, and measure how much its cases catch."""
    from ..authoring.check import check_exercise
    from ..exercise.course import exercise_folder, exercise_folders
    from ..sandbox.host import Sandbox
    from .checkup import print_checkup

    status = 0
    with reporting_errors(lang):
        folders = exercise_folders(course).values()
        chosen = [exercise_folder(course, exercise)] if exercise else folders
        sandbox = Sandbox(lang)
        for folder in chosen:
            checkup = check_exercise(folder, sandbox)
            print_checkup(checkup, course, lang)
            status = max(status, checkup.status)
    raise typer.Exit(status)
