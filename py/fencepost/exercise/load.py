"""An exercise folder into an Exercise, with every problem of form reported at once."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ..model.exercise import DEFAULT_MAIN, Concept, Exercise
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
from .headings import exercise_title, section_titles
from .kept import read_kept_files
from .settings import SETTINGS, publishes_answer, with_settings
from .source_names import SourceNames, read_source_names
from .validity import invalid_case
from .watchdog import watched

REQUIRED_SOLUTIONS = ("starter", "reference")
OPTIONAL_SOLUTIONS = (
    "answer",
    *(f"{stem}.{lang}" for stem in ("starter", "answer") for lang in LANGS),
)
OPTIONAL_SOURCES = ("generator", "inputs", "views", "helpers", "checker")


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
    read = _of_tests if "tests_for" in settings.table else _of_code
    try:
        return read(folder, settings), folder.problems
    except InputError as error:  # from the exercise's own code, or from the one that it tests
        return None, [*folder.problems, *error.problems]


def _of_code(folder: Folder, settings: Fields) -> Exercise | None:
    settings.only(*SETTINGS)
    name, lessons, main = folder.path.name, _lessons(folder), read_main(folder, settings)
    solutions = _solutions(folder, main)
    sources = _sources(folder) | {stem: solution.text for stem, solution in solutions.items()}
    reference = read_source_names(folder, "reference", sources)
    helpers = read_source_names(folder, "helpers", {"helpers": ""} | sources)
    if reference is None or helpers is None:
        return None
    function = settings.get("function", name.replace("-", "_"))
    is_named = has_json_cases(folder) or "function" in settings.table
    if is_named and function not in reference.functions:
        folder.at("reference.py").complain(
            f"Define `{function}`, or name the function with `function` in exercise.toml.",
            f"`{function}` 함수를 정의하거나 exercise.toml의 `function`에 함수 이름을 적으세요.",
        )
        return None
    concepts = tuple(read_concepts(settings, tuple(lessons)))
    declared = [concept.id for concept in concepts]
    cases = tuple(read_cases(folder, function, reference.functions.get(function, ()), declared))
    mistakes = tuple(read_mistakes(folder, sources["reference"], tuple(lessons), declared))
    used = sorted({case.concept for case in cases} | {mistake.concept for mistake in mistakes})
    sections, has_files = section_titles(lessons), (folder.path / FILES).is_dir()
    exercise = Exercise(
        id=name,
        title=exercise_title(lessons, name),
        function=function if is_named else "",
        parameters=(),
        sources=sources,
        main=main,
        modules={stem: each.modules for stem, each in solutions.items() if each.modules},
        files=read_given_files(folder),
        lacks_private_cases=has_files and bool(missing_case_files(folder.path, ("private",))),
        lessons=lessons,
        concepts=tuple(
            replace(concept, section=sections.get(concept.id))
            for concept in concepts or [Concept(each, Text.same(each)) for each in used]
        ),
        declares_concepts=bool(concepts),
        cases=cases,
        mistakes=mistakes,
        kept=read_kept_files(folder, settings, cases),
        definitions=reference.definitions,
        imports=reference.imports,
        helpers_use=tuple(sorted(helpers.uses - set(helpers.definitions))),
    )
    return _with_valid_cases(with_settings(_with_function(exercise, reference), settings), folder)


def _with_function(exercise: Exercise, reference: SourceNames) -> Exercise:
    """If none is named, it is the only one that the cases use."""
    function, subjects = exercise.function, exercise.subjects
    if not function and len(subjects) == 1 and subjects[0] in reference.functions:
        function = "" if exercise.is_program else subjects[0]
    return replace(exercise, function=function, parameters=reference.functions.get(function, ()))


def _with_valid_cases(exercise: Exercise, folder: Folder) -> Exercise:
    valid = []
    for case in exercise.cases:
        if case.args is None:
            case = replace(case, snippet=exercise.in_own_form(case.snippet))
        problems = invalid_case(exercise, case)
        folder.problems += problems
        if not problems:
            valid.append(case)
    return replace(exercise, cases=tuple(valid))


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
    tested = load_exercise(path)
    return replace(
        tests_for.with_tests_as_the_task(tested, {stem: s.text for stem, s in solutions.items()}),
        id=folder.path.name,
        title=exercise_title(lessons, folder.path.name),
        lessons=lessons,
        publish_tests=publishes_answer(settings),
    )


def _lessons(folder: Folder) -> dict[Lang, str]:
    lessons = {lang: text for lang in LANGS if (text := folder.text(f"lesson.{lang}.md"))}
    if not lessons:
        folder.at("lesson.en.md").complain(
            "Write a lesson here or in lesson.ko.md.",
            "이 파일이나 lesson.ko.md에 수업 글을 쓰세요.",
        )
    return lessons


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
