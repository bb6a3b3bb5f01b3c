"""Options and error reporting that every command shares."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from ..authoring.private_cases import ignore_private_cases
from ..problems import InputError
from ..terminal import printable
from ..text import Lang, Text
from .help import LANG, argument, option

if TYPE_CHECKING:
    from ..judge.oracle import Oracle
    from ..model.exercise import Exercise


def say(text: Text, lang: Lang) -> None:
    print(printable(text[lang]), file=sys.stderr)


def _mention_course_here(course: Path | None) -> Path | None:
    """Forgetting the option would leave the instructor's own cases out, unnoticed."""
    if course is None and Path("course.toml").is_file():
        hint = Text(
            "Using the built-in exercises. For the course in this folder, pass `--course .`",
            "내장 연습문제를 씁니다. 이 폴더의 코스를 쓰려면 `--course .` 옵션을 지정하세요.",
        )
        say(hint, LANG)
    guard_private_cases(course)
    return course


def guard_private_cases(course: Path | None) -> None:
    """A private.txt may be written by hand, in a course whose .gitignore predates such files."""
    if course and any(course.glob("exercises/*/cases/private*.txt")):
        with suppress(OSError):  # nothing can be committed from a read-only course
            ignore_private_cases(course / "exercises")


ExerciseArgument = Annotated[
    str, argument("EXERCISE", "The exercise's name.", "연습문제 이름입니다.")
]
CourseOption = Annotated[
    Path | None,
    option(
        "A course folder. Default: built-in exercises.",
        "코스 폴더입니다. 기본값은 내장 연습문제입니다.",
        "--course",
        metavar="DIR",
        callback=_mention_course_here,
    ),
]
LangOption = Annotated[
    Lang,
    option("The language of messages.", "메시지의 언어입니다.", "--lang", envvar="FENCEPOST_LANG"),
]


def own_course(course: Path | None) -> Path:
    if course is None:
        raise InputError.of(
            "The built-in exercises cannot be changed. Make a course with `fencepost init DIR`, then pass `--course DIR`.",
            "내장 연습문제는 바꿀 수 없습니다. `fencepost init DIR`로 코스를 만든 뒤 `--course DIR`을 지정하세요.",
        )
    return course


def require_fair(exercises: Iterable[Exercise], course: Path | None, lang: Lang) -> list[Oracle]:
    """Before a course grades anyone, its references must pass it. CI does this for the built-ins."""
    if course is None:
        return []
    from ..authoring.trial_runs import Grader
    from ..authoring.validate import require_sound
    from ..sandbox.host import Sandbox

    sandbox = Sandbox(lang)
    oracles = [require_sound(exercise, sandbox) for exercise in exercises]
    if problems := [
        each for oracle in oracles for each in Grader(oracle, sandbox).failing_answers()
    ]:
        raise InputError(*problems)
    return oracles


@contextmanager
def reporting_errors(lang: Lang) -> Iterator[None]:
    """Turn bad input, and files that cannot be read or written, into messages and status 2."""
    try:
        yield
    except InputError as error:
        for problem in error.problems:
            say(problem.text(), lang)
        sys.exit(2)
    except BrokenPipeError:
        raise
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        say(Text.same(f"{where}{error.strerror or error}"), lang)
        sys.exit(2)
