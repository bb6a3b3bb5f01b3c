"""`fencepost init` and `fencepost new`."""

from __future__ import annotations

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from ..authoring.own_files import with_own_files
from ..authoring.scaffold import Kind, init_course, new_folder, template_files, write_exercise
from ..exercise.course import find_exercise, with_course_settings
from ..problems import InputError
from ..terminal import printable, shell_word
from ..text import Lang, Text
from .common import CourseOption, LangOption, own_course
from .help import argument, option

if TYPE_CHECKING:
    from ..authoring.conversion.convert import Converted

_REFERENCE = option(
    "Your solution: a Python file, or a folder of modules.",
    "풀이가 든 파이썬 파일이나, 여러 모듈이 든 폴더입니다.",
    metavar="PATH",
)
_TESTS = option(
    "Doctests, assert lines, plain calls, unittest or pytest. It may be given more than once. Default: the tests in the solution's file.",
    "doctest, assert 줄, 단순한 호출, unittest, pytest 파일입니다. 여러 번 지정할 수 있습니다. 기본값은 풀이 파일에 든 테스트입니다.",
    metavar="FILE",
)
_STARTER = option(
    "What learners start from. Default: the solution without its bodies.",
    "학습자가 받는 시작 코드입니다. 기본값은 본문을 비운 풀이입니다.",
    metavar="FILE",
)
_LESSON = option(
    "Markdown, in the language of --lang. Default: docstrings and examples.",
    "--lang의 언어로 쓴 마크다운 수업 글입니다. 기본값은 독스트링과 예제입니다.",
    metavar="FILE",
)
_KIND = option(
    "The template to use when there is no --reference. Default: function.",
    "--reference가 없을 때 쓸 기본 틀입니다. 기본값은 function입니다.",
)
_TESTS_FOR = option(
    "Have learners write the tests of that exercise.",
    "학습자가 그 연습문제의 테스트를 쓰는 문제를 만듭니다.",
    metavar="EXERCISE",
)


def init(
    folder: Annotated[Path, argument("DIR", "Where to make it.", "만들 위치입니다.")],
    lang: LangOption = "en",
) -> None:
    init_course(folder)
    then = f"fencepost serve --course {shell_word(str(folder))}"
    done = Text(
        f"Made {folder}. See it with: {then}", f"코스를 만들었습니다: {folder}\n열어 보기: {then}"
    )
    print(printable(done[lang]))


def new(
    name: Annotated[str, argument("NAME", "The exercise's name.", "연습문제 이름입니다.")],
    reference: Annotated[Path | None, _REFERENCE] = None,
    tests: Annotated[list[Path] | None, _TESTS] = None,
    starter: Annotated[Path | None, _STARTER] = None,
    lesson: Annotated[Path | None, _LESSON] = None,
    kind: Annotated[Kind | None, _KIND] = None,
    tests_for: Annotated[str | None, _TESTS_FOR] = None,
    course: CourseOption = None,
    lang: LangOption = "en",
) -> None:
    folder, converted = new_folder(own_course(course), name), None
    if (tests and not reference) or sum(map(bool, (kind, reference, tests_for))) > 1:
        raise InputError.of(
            "Give one of these: your solution with --reference and its tests with --tests, a template with --kind, or an exercise with --tests-for.",
            "풀이와 테스트(--reference와 --tests), 기본 틀(--kind), 테스트할 연습문제(--tests-for) 가운데 하나만 지정하세요.",
        )
    if reference:  # the imports are here since a template needs no sandbox, which is slow to load
        from ..authoring.conversion.convert import convert
        from ..sandbox.host import Sandbox

        converted = convert(name, reference, tests or [], lang, Sandbox(lang))
        files = {Path(path): data for path, data in converted.files.items()}
    elif tests_for:
        files = _files_for_tests(own_course(course), tests_for, lang)
    else:
        files = template_files(name, kind or "function", lang)
    write_exercise(folder, with_own_files(files, starter, lesson, lang))
    if converted:
        _give_account(converted, lang)
    then = f"fencepost check {name} --course {shell_word(str(course))}"
    done = Text(
        f"Made {folder}. Edit its files, then: {then}",
        f"연습문제를 만들었습니다: {folder}\n파일을 고친 뒤 검사하기: {then}",
    )
    print(printable(done[lang]))


def _files_for_tests(course: Path, name: str, lang: Lang) -> dict[Path, bytes]:
    from ..authoring.tests_for import files_for_tests
    from ..sandbox.host import Sandbox

    tested = with_course_settings(find_exercise(course, name), course)
    files = files_for_tests(tested, lang, Sandbox(lang))
    if not tested.publish_answer:
        secret = Text(
            f"The answer to `{name}` is secret, so `grade` scores the tests and the page does not. For a score in the page, set `publish_answer = true` in {name}/exercise.toml.",
            f"`{name}` 연습문제의 답이 비공개여서 테스트 점수는 `grade`에서만 매기고 페이지에서는 매기지 않습니다. 페이지에서도 매기려면 {name}/exercise.toml에 `publish_answer = true`를 적으세요.",
        )
        print(printable(secret[lang]))
    return files


def _give_account(converted: Converted, lang: Lang) -> None:
    became, kept, left = converted.became_cases, converted.kept_whole, len(converted.cannot_run)
    tiers = Counter(case.tier for case in converted.cases)
    examples, hidden, private = (tiers[tier] for tier in ("example", "hidden", "private"))
    concepts = ", ".join(dict.fromkeys(case.concept for case in converted.cases))
    if any(case.weight is not None for case in converted.cases):
        shares = Text("with points by `@weight`", "배점은 `@weight`를 따릅니다")
    else:
        shares = Text("with equal shares of the score", "배점은 모두 같습니다")
    lines = [
        Text(
            f"Tests: {became} became cases, {kept} kept whole, {left} cannot run.",
            f"테스트: 케이스로 바꾼 것 {became}개, 그대로 실행하는 것 {kept}개, 실행할 수 없는 것 {left}개",
        ),
        *(Text.join([Text.same(" "), problem.text()]) for problem in converted.cannot_run),
        Text(
            f"Shown as examples: {examples}. Hidden: {hidden}. Private: {private}.",
            f"예제 {examples}개, 숨은 케이스 {hidden}개, 비공개 케이스 {private}개",
        ),
        Text(f"Concepts, {shares.en}: {concepts}", f"개념({shares.ko}): {concepts}"),
        *(problem.text() for problem in converted.doubts),
    ]
    for line in lines:
        print(printable(line[lang]))
