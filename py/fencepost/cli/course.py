"""`fencepost init`, `new` and `case add`."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import Annotated, Any, Literal

import typer

from ..problems import InputError
from ..terminal import printable, shell_word
from ..text import Text
from .common import CourseOption, ExerciseArgument, LangOption, reporting_errors


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to make it.")],
    lang: LangOption = "en",
) -> None:
    """Make a course folder with copies of the built-in exercises."""
    from ..authoring.scaffold import init_course

    with reporting_errors(lang):
        init_course(folder)
    then = f"fencepost serve --course {shell_word(str(folder))}"
    done = Text(
        f"Made {folder}. See it with: {then}", f"코스를 만들었습니다: {folder}\n열어 보기: {then}"
    )
    print(printable(done[lang]))


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Also the function's name.")],
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    """Add a small working exercise to a course, with its lesson in --lang."""
    from ..authoring.scaffold import new_exercise

    with reporting_errors(lang):
        folder = new_exercise(_own(course), name, lang)
    then = f"fencepost check {name} --course {shell_word(str(course))}"
    done = Text(
        f"Made {folder}. Edit its files, then: {then}",
        f"연습문제를 만들었습니다: {folder}\n파일을 고친 뒤 검사하기: {then}",
    )
    print(printable(done[lang]))


def add(
    exercise: ExerciseArgument,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="[FILE]", help="JSON or CSV, or a case downloaded from the page."),
    ] = None,
    name: Annotated[str | None, typer.Option(help="What the case tests.")] = None,
    tier: Annotated[
        Literal["example", "hidden", "private"] | None, typer.Option(help="Default: hidden.")
    ] = None,
    concept: Annotated[
        str | None, typer.Option(help="Default: that of the known mistakes it catches.")
    ] = None,
    expected: Annotated[
        str | None, typer.Option(help="The result you expect, as JSON or as the program's line.")
    ] = None,
    raises: Annotated[str | None, typer.Option(help="The exception you expect.")] = None,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    """Add a case. Its expected value comes from the reference."""
    from ..authoring.add_case import add_case, split_case_file
    from ..exercise.course import exercise_folder
    from ..exercise.load import load_exercise
    from ..intake.read import read
    from ..judge.display import brief
    from .data_options import data_text

    with reporting_errors(lang):
        folder = exercise_folder(_own(course), exercise)
        loaded = load_exercise(folder)
        text, options = data_text(loaded, words or [])
        text, about = split_case_file(loaded, text)
        intake = read(loaded, text, options, command_line=True)
        for note in intake.notes:
            print(printable(note[lang]), file=sys.stderr)
        given = {"name": name, "tier": tier, "concept": concept, "raises": raises}
        about |= {key: value for key, value in given.items() if value is not None}
        if expected is not None:
            about["expected"] = _json_or_line(expected)
        added = add_case(folder, intake.args, about)
    case, result, caught = added.case, brief(added.expected), ", ".join(added.catches) or "-"
    done = Text(
        f"Added the {case.tier} case “{case.name}”.\nConcept: {case.concept}\nExpected: {result}\nKnown mistakes that it catches: {caught}",
        f"{case.tier} 케이스를 추가했습니다: “{case.name}”\n개념: {case.concept}\n기대값: {result}\n잡아내는 실수: {caught}",
    )
    print(printable(done[lang]))


def _json_or_line(text: str) -> Any:
    from ..intake.json_text import parse

    try:
        return parse(text)
    except InputError:
        return text


def _own(course: Path | None) -> Path:
    if course is None:
        raise InputError.of(
            "The built-in exercises cannot be changed. Make a course with `fencepost init DIR`, then pass `--course DIR`.",
            "내장 연습문제는 바꿀 수 없습니다. `fencepost init DIR`로 코스를 만든 뒤 `--course DIR`을 지정하세요.",
        )
    return course
