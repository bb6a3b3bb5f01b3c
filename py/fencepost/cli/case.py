"""`fencepost case add`."""

from __future__ import annotations

import sys
from contextlib import suppress
from itertools import count
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from ..problems import InputError
from ..terminal import printable
from ..text import Lang, Text
from .common import CourseOption, ExerciseArgument, LangOption, own_course, reporting_errors
from .help import helped
from .run import DataCommand

if TYPE_CHECKING:
    from ..authoring.add_case import Added
    from ..authoring.given_case import About
    from ..model.exercise import Exercise
    from ..model.snippet import Snippet


def _option(en: str, ko: str) -> Any:
    return typer.Option(help=helped(en, ko))


case = typer.Typer()


@case.command(
    cls=DataCommand,
    help=helped(
        "Add a case. Its expected value comes from the reference.",
        "케이스를 추가합니다. 기대값은 기준 풀이가 계산합니다.",
    ),
)
def add(
    exercise: ExerciseArgument,
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[FILE]",
            help=helped(
                "Python, JSON, a table, or a case downloaded from the page. Default: standard input.",
                "파이썬, JSON, 표, 또는 페이지에서 내려받은 케이스입니다. 기본값은 표준 입력입니다.",
            ),
        ),
    ] = None,
    code: Annotated[
        str | None,
        _option(
            "The case as Python, in place of a file.", "파일 대신 직접 적는 파이썬 케이스입니다."
        ),
    ] = None,
    name: Annotated[
        str | None, _option("What the case tests.", "케이스가 검사하는 내용입니다.")
    ] = None,
    tier: Annotated[
        Literal["example", "hidden", "private"] | None,
        _option("Who sees it. Default: hidden.", "공개 범위입니다. 기본값은 hidden입니다."),
    ] = None,
    concept: Annotated[
        str | None,
        _option(
            "Default: that of the known mistakes it catches, or of the cases most like it.",
            "기본값은 이 케이스가 잡는 실수의 개념, 또는 가장 비슷한 케이스의 개념입니다.",
        ),
    ] = None,
    expected: Annotated[
        str | None,
        _option(
            "The result you expect: Python, JSON or the program's line.",
            "기대하는 결과입니다. 파이썬, JSON, 또는 프로그램의 출력 줄로 적습니다.",
        ),
    ] = None,
    raises: Annotated[
        str | None, _option("The exception you expect.", "기대하는 예외입니다.")
    ] = None,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    from ..authoring.add_case import add_case
    from ..exercise.course import exercise_folder
    from ..exercise.load import load_exercise
    from ..sandbox.host import Sandbox

    with reporting_errors(lang):
        folder = exercise_folder(own_course(course), exercise)
        snippet, about = _given(load_exercise(folder), words or [], code, lang)
        given = {"name": name, "tier": tier, "concept": concept, "raises": raises}
        about |= {key: value for key, value in given.items() if value is not None}
        if expected is not None:
            about["expected"] = _value_or_line(expected)
        added = add_case(folder, snippet, about, Sandbox(lang))
    print(printable(_account(added)[lang]))


def _given(
    exercise: Exercise, words: list[str], code: str | None, lang: Lang
) -> tuple[Snippet, About]:
    from ..authoring.given_case import as_data, is_python, python_case, split_case_file
    from ..intake.read import read
    from .data_options import data_text

    if code is not None and words:
        raise InputError.of(
            f"Give --code or a file, not both. Put quotes round the code. Left over: {' '.join(words)}",
            f"--code와 파일 중 하나만 지정하세요. 코드는 따옴표로 감싸세요. 남은 인자: {' '.join(words)}",
        )
    if code is not None:
        snippet, about = as_data(exercise, *python_case(code))
        return snippet, {"name": _unused_name(exercise)} | about
    text, options = data_text(exercise, words)
    text, about = split_case_file(exercise, text)
    if not options and is_python(exercise, text):
        snippet, said = as_data(exercise, *python_case(text))
        return snippet, about | said
    intake = read(exercise, text, options, command_line=True)
    for note in intake.notes:
        print(printable(note[lang]), file=sys.stderr)
    return intake.snippet, about


def _unused_name(exercise: Exercise) -> str:
    """Not the code itself: a JSON report holds the names of hidden and private cases."""
    taken = {case.name for case in exercise.cases}
    return next(name for n in count(len(taken) + 1) if (name := f"case {n}") not in taken)


def _value_or_line(text: str) -> Any:
    from ast import literal_eval

    from ..intake.json_text import parse

    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return literal_eval(text)
    with suppress(InputError):
        return parse(text)
    return text


def _account(added: Added) -> Text:
    from ..judge.display import brief

    case, result, points = added.case, brief(added.expected), f"{added.points:.1f}"
    caught, subjects = ", ".join(added.catches), ", ".join(added.new_subjects)
    lines = [
        Text(
            f"Added the {case.tier} case “{case.name}”.\nConcept: {case.concept}\nExpected: {result}\nIt is worth {points} of the 100 points.",
            f"{case.tier} 케이스를 추가했습니다: “{case.name}”\n개념: {case.concept}\n기대값: {result}\n배점: 100점 중 {points}점",
        ),
        Text(
            "It is this concept's first case, so it takes a whole concept's share from the others. Weights in exercise.toml change that.",
            "이 개념의 첫 케이스여서 개념 하나의 배점을 모두 가져갑니다. 배점은 exercise.toml의 weight로 바꿀 수 있습니다.",
        )
        if added.starts_concept
        else None,
        Text(
            f"Learners must now define this too, so say so in the lesson: {subjects}",
            f"이제 학습자가 다음도 정의해야 하니 수업 글에 적으세요: {subjects}",
        )
        if subjects
        else None,
        Text(f"Known mistakes that it catches: {caught}", f"잡아내는 실수: {caught}")
        if caught
        else None,
    ]
    return Text.join(lines, "\n")
