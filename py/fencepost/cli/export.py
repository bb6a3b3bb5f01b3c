"""`fencepost export`: packs an exercise or an assignment for another grading service."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

import typer

from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..text import Text
from .common import LangOption, reporting_errors, require_fair
from .help import helped
from .marking import (
    HomeworkArgument,
    LocateOption,
    NamedCourseOption,
    SearchOption,
    SeedOption,
    cases_used,
    load_for_marks,
    named_course,
    say,
)


def export(
    service: Annotated[
        Literal["gradescope"],
        typer.Argument(
            metavar="gradescope", help=helped("Where it will run.", "채점기를 실행할 서비스입니다.")
        ),
    ],
    name: HomeworkArgument,
    out: Annotated[
        Path, typer.Option(metavar="ZIP", help=helped("The zip to write.", "만들 zip 파일입니다."))
    ],
    course: NamedCourseOption = None,
    search: SearchOption = DEFAULT_SEARCH,
    seed: SeedOption = DEFAULT_SEED,
    locate: LocateOption = False,
    lang: LangOption = "en",
) -> None:
    from ..files import write_atomically
    from ..grading.autograder.archive import autograder_zip

    with reporting_errors(lang):
        folder = named_course(course)
        homework = load_for_marks(folder, name, lang)
        require_fair(homework.exercises, folder, lang)
        say(cases_used(folder, homework), lang)
        write_atomically(
            out, autograder_zip(homework, search=search, seed=seed, locate=locate, lang=lang)
        )
    points = homework.assignment.max_points
    done = Text(
        f"Wrote {out}. Upload it under Configure Autograder, in an assignment of {points} points. It holds the reference and any private cases, so do not publish it.",
        f"{out} 파일을 만들었습니다. {points}점짜리 과제의 Configure Autograder에서 올리세요. 모범 답안과 비공개 케이스가 들어 있으니 공개하지 마세요.",
    )
    say(done, lang)
