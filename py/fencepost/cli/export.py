"""`fencepost export`: packs an exercise for another grading service."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Literal

import typer

from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..terminal import printable
from ..text import Text
from .common import CourseOption, ExerciseArgument, LangOption, reporting_errors, require_fair
from .grade import SearchOption, SeedOption


def export(
    service: Annotated[
        Literal["gradescope"], typer.Argument(metavar="gradescope", help="Where it will run.")
    ],
    name: ExerciseArgument,
    out: Annotated[Path, typer.Option(metavar="ZIP", help="The zip to write.")],
    search: SearchOption = DEFAULT_SEARCH,
    seed: SeedOption = DEFAULT_SEED,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    """Write an autograder to upload to Gradescope. Its feedback is in the language of --lang."""
    from ..classroom.autograder.archive import autograder_zip
    from ..exercise.course import exercise_folder
    from ..exercise.load import load_exercise
    from ..files import write_atomically

    with reporting_errors(lang):
        folder = exercise_folder(course, name)
        require_fair([load_exercise(folder)], course, lang)
        write_atomically(out, autograder_zip(folder, search=search, seed=seed, lang=lang))
    done = Text(
        f"Wrote {out}. Upload it under Configure Autograder. It holds the reference and any private cases, so do not publish it.",
        f"{out} 파일을 만들었습니다. Configure Autograder에서 올리세요. 모범 답안과 비공개 케이스가 들어 있으니 공개하지 마세요.",
    )
    print(printable(done[lang]), file=sys.stderr)
