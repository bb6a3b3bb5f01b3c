"""`fencepost case add`."""

from __future__ import annotations

from ast import literal_eval
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Annotated, Any

import typer

from ..authoring.add_case import Added, add_case
from ..authoring.given_case import About, is_python, python_case, split_case_file
from ..exercise.course import exercise_folder
from ..exercise.load import load_exercise
from ..intake.json_text import parse
from ..judge.display import brief
from ..model.exercise import Exercise, Tier
from ..model.snippet import Snippet
from ..model.values import Output
from ..problems import InputError
from ..sandbox.host import Sandbox
from ..terminal import printable
from ..text import Lang, Text
from .common import CourseOption, ExerciseArgument, LangOption, own_course
from .data_options import DataCommand, data_text, read_data
from .help import argument, helped, option

_SUMMARY = helped(
    "Add a case. Its expected value comes from the reference.",
    "케이스를 추가합니다. 기대값은 기준 풀이가 계산합니다.",
)
_FILE = argument(
    "[FILE]",
    "Python, JSON, a table, or a case downloaded from the page. Default: standard input.",
    "파이썬, JSON, 표, 또는 페이지에서 내려받은 케이스입니다. 기본값은 표준 입력입니다.",
)
_CODE = option(
    "The case as Python, in place of a file.", "파일 대신 직접 적는 파이썬 케이스입니다."
)
_NAME = option("What the case tests.", "케이스가 검사하는 내용입니다.")
_TIER = option("Who sees it. Default: hidden.", "공개 범위입니다. 기본값은 hidden입니다.")
_CONCEPT = option(
    "Default: that of the known mistakes it catches, or of the cases most like it.",
    "기본값은 이 케이스가 잡는 실수의 개념, 또는 가장 비슷한 케이스의 개념입니다.",
)
_EXPECTED = option(
    "The result you expect: Python, JSON or the program's line.",
    "기대하는 결과입니다. 파이썬, JSON, 또는 프로그램의 출력 줄로 적습니다.",
)
_RAISES = option("The exception you expect.", "기대하는 예외입니다.")

case = typer.Typer()


@case.command(cls=DataCommand, help=_SUMMARY)
def add(
    exercise: ExerciseArgument,
    words: Annotated[list[str] | None, _FILE] = None,
    code: Annotated[str | None, _CODE] = None,
    name: Annotated[str | None, _NAME] = None,
    tier: Annotated[Tier | None, _TIER] = None,
    concept: Annotated[str | None, _CONCEPT] = None,
    expected: Annotated[str | None, _EXPECTED] = None,
    raises: Annotated[str | None, _RAISES] = None,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    folder = exercise_folder(own_course(course), exercise)
    snippet, about = _given(load_exercise(folder), words or [], code, lang)
    given = {"name": name, "tier": tier, "concept": concept, "raises": raises}
    about |= {key: value for key, value in given.items() if value is not None}
    if expected is not None:
        about["expected"] = _value_or_line(expected)
    added = add_case(folder, snippet, about, Sandbox(lang))
    print(printable(Text.join(_account(added), "\n")[lang]))


def _given(
    exercise: Exercise, words: list[str], code: str | None, lang: Lang
) -> tuple[Snippet, About]:
    if code is not None and words:
        raise InputError.of(
            f"Give --code or a file, not both. Put quotes round the code. Left over: {' '.join(words)}",
            f"--code와 파일 중 하나만 지정하세요. 코드는 따옴표로 감싸세요. 남은 인자: {' '.join(words)}",
        )
    if code is not None:
        snippet, about = python_case(exercise, code)
        return snippet, {"name": _unused_name(exercise)} | about
    text, options = data_text(exercise, words)
    text, about = split_case_file(exercise, text)
    if not options and is_python(exercise, text):
        snippet, said = python_case(exercise, text)
        return snippet, about | said
    return read_data(exercise, text, options, lang).snippet, about


def _unused_name(exercise: Exercise) -> str:
    """Not the code itself: a JSON report holds the names of hidden and private cases."""
    taken = {case.name for case in exercise.cases}
    return next(name for n in count(len(taken) + 1) if (name := f"case {n}") not in taken)


def _value_or_line(text: str) -> Any:
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return literal_eval(text)
    with suppress(InputError):
        return parse(text)
    return text


def _account(added: Added) -> Iterator[Text]:
    case, result, points = added.case, brief(added.expected), f"{added.points:.1f}"
    yield Text(
        f"Added the {case.tier} case “{case.name}”.\nConcept: {case.concept}\nExpected: {result}\nIt is worth {points} of the 100 points.",
        f"{case.tier} 케이스를 추가했습니다: “{case.name}”\n개념: {case.concept}\n기대값: {result}\n배점: 100점 중 {points}점",
    )
    if isinstance(added.expected, Output) and (status := added.expected.status):
        yield Text(f"The exit status must be {status}.", f"종료 상태는 {status}이어야 합니다.")
    if files := ", ".join(added.written):
        yield Text(f"These files are compared too: {files}", f"다음 파일도 비교합니다: {files}")
    if added.starts_concept:
        yield Text(
            "It is this concept's first case, so it takes a whole concept's share from the others. Weights in exercise.toml change that.",
            "이 개념의 첫 케이스여서 개념 하나의 배점을 모두 가져갑니다. 배점은 exercise.toml의 weight로 바꿀 수 있습니다.",
        )
    if subjects := ", ".join(added.new_subjects):
        yield Text(
            f"Learners must now define this too, so say so in the lesson: {subjects}",
            f"이제 학습자가 다음도 정의해야 하니 수업 글에 적으세요: {subjects}",
        )
    if caught := ", ".join(added.catches):
        yield Text(f"Known mistakes that it catches: {caught}", f"잡아내는 실수: {caught}")
