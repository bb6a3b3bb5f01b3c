"""An exercise folder into an Exercise, with every problem of form reported at once."""

from __future__ import annotations

import builtins
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from ..model.exercise import DEFAULT_MAIN, DEFAULT_SECONDS, EVERY, Concept, Exercise
from ..model.solution import Solution
from ..problems import InputError, Problem
from ..text import LANGS, Lang, Text
from . import tests_for
from .case_record import missing_case_files
from .cases import has_json_cases, read_cases
from .catalogue import read_concepts, read_mistakes
from .fields import Fields, Untranslated
from .folder import Folder
from .given_files import FILES, read_given_files, read_main, read_solution
from .kept import read_kept_files
from .lesson import lesson_title
from .source_names import SourceNames, read_source_names
from .validity import invalid_case
from .watchdog import watched

REQUIRED_SOLUTIONS = ("starter", "reference")
OPTIONAL_SOLUTIONS = (
    "answer",
    *(f"{stem}.{lang}" for stem in ("starter", "answer") for lang in LANGS),
)
OPTIONAL_SOURCES = ("generator", "inputs", "views", "helpers", "checker")
SECONDS_RANGE = (0.01, 60)
SETTINGS = (
    *("format", "function", "returns", "raises", "missing_is_zero", "stepwise", "any_order"),
    *("tolerance", "messages", "prints", "forbidden", "graded_search", "concept"),
    *("seconds", "ignore_case", "ignore_spaces", "numbers_by_equality", "shares_state"),
    *("main", "today", "publish_answer", "exact_exceptions"),
    *("tests_run_in", "tests_run_by", "loosely_tested"),
)


def load_exercise(path: Path) -> Exercise:
    exercise, problems = inspect_exercise(path)
    faults = [problem for problem in problems if not isinstance(problem, Untranslated)]
    if faults or exercise is None:
        raise InputError(*faults)
    return exercise


@watched()
def inspect_exercise(path: Path) -> tuple[Exercise | None, list[Problem]]:
    """All that can be read, and what is wrong with the rest."""
    folder = Folder(path)
    settings = folder.table("exercise.toml")
    if "tests_for" in settings.table:
        return _of_tests(folder, settings), folder.problems
    settings.only(*SETTINGS)
    lessons, main = _lessons(folder), read_main(folder, settings)
    solutions = _solutions(folder, main)
    sources = _sources(folder) | {stem: solution.text for stem, solution in solutions.items()}
    reference = read_source_names(folder, "reference", sources)
    helpers = read_source_names(folder, "helpers", {"helpers": ""} | sources)
    if reference is None or helpers is None:
        return None, folder.problems
    function = settings.get("function", path.name.replace("-", "_"))
    named = has_json_cases(folder) or "function" in settings.table
    if named and function not in reference.functions:
        folder.at("reference.py").complain(
            f"Define `{function}`, or name the function with `function` in exercise.toml.",
            f"`{function}` 함수를 정의하거나 exercise.toml의 `function`에 함수 이름을 적으세요.",
        )
        return None, folder.problems
    concepts = tuple(read_concepts(settings, tuple(lessons)))
    declared = [concept.id for concept in concepts]
    cases = tuple(read_cases(folder, function, reference.functions.get(function, ()), declared))
    mistakes = tuple(read_mistakes(folder, sources["reference"], tuple(lessons), declared))
    used = sorted({case.concept for case in cases} | {mistake.concept for mistake in mistakes})
    exercise = Exercise(
        id=path.name,
        title=_title(lessons, path.name),
        function=function if named else "",
        parameters=(),
        sources=sources,
        main=main,
        modules={stem: each.modules for stem, each in solutions.items() if each.modules},
        files=read_given_files(folder),
        lacks_private_cases=(path / FILES).is_dir()
        and bool(missing_case_files(path, ("private",))),
        lessons=lessons,
        concepts=tuple(
            replace(concept, section=_section(lessons, concept.id))
            for concept in concepts or [Concept(name, Text.same(name)) for name in used]
        ),
        declares_concepts=bool(concepts),
        cases=cases,
        mistakes=mistakes,
        kept=read_kept_files(folder, settings, cases),
        loosely_tested=settings.names("loosely_tested"),
        definitions=reference.definitions,
        imports=reference.imports,
        helpers_use=tuple(sorted(helpers.uses - set(helpers.definitions))),
    )
    exercise = _with_settings(exercise, reference, settings)
    try:
        verdicts = [(case, invalid_case(exercise, case)) for case in exercise.cases]
    except InputError as error:
        return None, [*folder.problems, *error.problems]
    valid = tuple(case for case, problems in verdicts if not problems)
    folder.problems += [problem for _, problems in verdicts for problem in problems]
    return exercise if len(valid) == len(cases) else replace(exercise, cases=valid), folder.problems


def _of_tests(folder: Folder, settings: Fields) -> Exercise | None:
    settings.only(*tests_for.SETTINGS)
    name, lessons = settings.get("tests_for", ""), _lessons(folder)
    path = tests_for.tested_folder(folder.path, name)
    if path is None or "tests_for" in Folder(path).table("exercise.toml").table:
        settings.complain(
            f"`tests_for` must name an exercise of this course that is solved with code, not `{name}`.",
            f"`tests_for`에는 `{name}` 대신 이 코스에서 코드로 푸는 연습문제를 적으세요.",
        )
        return None
    solutions = _solutions(folder, DEFAULT_MAIN, required=("starter",))
    try:
        tested = load_exercise(path)
    except InputError as error:
        folder.problems += error.problems
        return None
    return replace(
        tests_for.with_tests_as_the_task(tested, {stem: s.text for stem, s in solutions.items()}),
        id=folder.path.name,
        title=_title(lessons, folder.path.name),
        lessons=lessons,
        publish_tests=_if_stated(settings, "publish_answer"),
    )


def _title(lessons: Mapping[Lang, str], otherwise: str) -> Text:
    return Text.of({lang: lesson_title(text) or otherwise for lang, text in lessons.items()})


def _with_settings(exercise: Exercise, reference: SourceNames, settings: Fields) -> Exercise:
    function, subjects = exercise.function, exercise.subjects
    if not function and len(subjects) == 1 and subjects[0] in reference.functions:
        function = "" if exercise.is_program else subjects[0]
    parameters = reference.functions.get(function, ())
    exercise = replace(exercise, function=function, parameters=parameters)
    cases = (replace(case, snippet=exercise.in_own_form(case.snippet)) for case in exercise.cases)
    return replace(
        exercise,
        cases=tuple(cases),
        returns=settings.names("returns"),
        raises=_raises(settings, reference.definitions),
        missing_is_zero=settings.get("missing_is_zero", False),
        stepwise=settings.choice("stepwise", parameters) or None,
        any_order=_any_order(settings, exercise),
        tolerance=_number(settings, "tolerance", 0, 0, math.inf),
        seconds=_number(settings, "seconds", DEFAULT_SECONDS, *SECONDS_RANGE),
        ignore_case=settings.get("ignore_case", False),
        ignore_spaces=settings.get("ignore_spaces", False),
        numbers_by_equality=settings.get("numbers_by_equality", False),
        shares_state=settings.get("shares_state", False),
        today=_today(settings),
        publish_answer=_if_stated(settings, "publish_answer"),
        messages=settings.get("messages", False),
        exact_exceptions=settings.get("exact_exceptions", False),
        prints=settings.get("prints", True),
        forbidden=settings.names("forbidden"),
        graded_search=settings.get("graded_search", False) or "generator" in exercise.sources,
    )


def _lessons(folder: Folder) -> dict[Lang, str]:
    lessons = {lang: text for lang in LANGS if (text := folder.text(f"lesson.{lang}.md"))}
    if not lessons:
        folder.at("lesson.en.md").complain(
            "Write a lesson here or in lesson.ko.md.",
            "이 파일이나 lesson.ko.md에 수업 글을 쓰세요.",
        )
    return lessons


def _section(lessons: Mapping[Lang, str], anchor: str) -> Text | None:
    heading = re.compile(rf"^#+ +(.+?)\s*\{{#{re.escape(anchor)}\}}\s*$", re.MULTILINE)
    titles = {lang: found[1] for lang, text in lessons.items() if (found := heading.search(text))}
    return Text.of(titles) if titles else None


def _sources(folder: Folder) -> dict[str, str]:
    texts = {stem: folder.text(f"{stem}.py") for stem in OPTIONAL_SOURCES}
    return {stem: text for stem, text in texts.items() if text is not None}


def _solutions(
    folder: Folder, main: str, required: Sequence[str] = REQUIRED_SOLUTIONS
) -> dict[str, Solution]:
    stems = (*required, *OPTIONAL_SOLUTIONS)
    solutions = {stem: each for stem in stems if (each := read_solution(folder, stem, main))}
    for stem in (f"starter.{lang}" for lang in LANGS if f"starter.{lang}" in solutions):
        solutions.setdefault("starter", solutions[stem])
    for stem in required:
        if stem not in solutions:
            folder.at(f"{stem}.py").complain("Add this file.", "이 파일을 만드세요.")
    return solutions


def _raises(settings: Fields, definitions: Sequence[str]) -> tuple[str, ...]:
    names = settings.names("raises")
    for name in names:
        kind = getattr(builtins, name, None)
        if not (name in definitions or (isinstance(kind, type) and issubclass(kind, Exception))):
            settings.complain(
                f"`raises` takes built-in exceptions such as ValueError, or the reference's own, not `{name}`.",
                f"`raises`에는 `{name}` 대신 ValueError 같은 내장 예외나 기준 풀이에 정의한 예외를 적으세요.",
            )
    return names


def _any_order(settings: Fields, exercise: Exercise) -> tuple[str, ...]:
    if not isinstance(settings.table.get("any_order"), list):
        return (EVERY,) if settings.get("any_order", False) else ()
    names = settings.names("any_order")
    for name in names:
        if not re.search(rf"\b{re.escape(name)}\b", exercise.sources["reference"]):
            settings.complain(
                f"`any_order` names `{name}`, which reference.py does not have.",
                f"`any_order`에 적은 `{name}` 이름이 reference.py에 없습니다.",
            )
    return names


def _if_stated(settings: Fields, name: str) -> bool | None:
    return settings.get(name, False) if name in settings.table else None


def _today(settings: Fields) -> str:
    value = settings.table.get("today")
    if type(value) is date and value.year >= 1970:
        return value.isoformat()
    if value is not None:
        settings.complain(
            "Write `today` as a date with no quotes, such as 2027-03-02.",
            "`today`에는 2027-03-02처럼 따옴표 없이 날짜를 적으세요.",
        )
    return ""


def _number(settings: Fields, name: str, default: float, least: float, most: float) -> float:
    value: Any = settings.table.get(name, default)
    if type(value) in (int, float) and math.isfinite(value) and least <= value <= most:
        return float(value)
    if most == math.inf:
        bounds = Text(f"{least} or more", f"{least} 이상")
    else:
        bounds = Text(f"from {least} to {most}", f"{least} 이상 {most} 이하")
    settings.complain(
        f"`{name}` must be a number, {bounds.en}.", f"`{name}` 값은 {bounds.ko}의 수여야 합니다."
    )
    return default
