"""`fencepost export`: packs an exercise or an assignment for another grading service."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Literal

from ..files import write_atomically
from ..grading.autograder.archive import autograder_zip
from ..judge.defaults import DEFAULT_SEARCH, DEFAULT_SEED
from ..text import Text
from . import grade_options as options
from .common import LangOption, require_fair, say
from .help import argument, option
from .marking import cases_used, load_for_marks


def export(
    service: Annotated[
        Literal["gradescope"],
        argument("gradescope", "Where it will run.", "채점기를 실행할 서비스입니다."),
    ],
    name: options.Exercise,
    out: Annotated[Path, option("The zip to write.", "만들 zip 파일입니다.", metavar="ZIP")],
    course: options.Course = None,
    search: options.Search = DEFAULT_SEARCH,
    seed: options.Seed = DEFAULT_SEED,
    locate: options.Locate = False,
    lang: LangOption = "en",
) -> None:
    homework = load_for_marks(course, name, lang)
    require_fair(homework.exercises, homework.course, lang)
    say(cases_used(homework), lang)
    write_atomically(
        out, autograder_zip(homework, search=search, seed=seed, locate=locate, lang=lang)
    )
    points = homework.assignment.max_points
    done = Text(
        f"Wrote {out}. Upload it under Configure Autograder, in an assignment of {points} points. It holds the reference and any private cases, so do not publish it.",
        f"{out} 파일을 만들었습니다. {points}점짜리 과제의 Configure Autograder에서 올리세요. 모범 답안과 비공개 케이스가 들어 있으니 공개하지 마세요.",
    )
    say(done, lang)
