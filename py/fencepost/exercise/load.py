"""An exercise folder into an Exercise, with every problem of form reported at once."""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from ..intake.stored import check_args
from ..model.exercise import TIERS, Args, Case, Concept, Exercise, Mistake
from ..problems import InputError, Problem
from ..text import LANGS, Lang, Text, name_key
from .case_file import case_path, read_case
from .fields import Fields, Untranslated
from .folder import Folder
from .lesson import lesson_title
from .patch import PatchError, apply_patch
from .watchdog import watched

REQUIRED_SOURCES = ("starter", "reference")
OPTIONAL_SOURCES = ("generator", "inputs", "views")
_LOOKS_LIKE_CASES = re.compile(rf"(cases/[^.].*|({'|'.join(TIERS)}).*)\.json(\.txt)?", re.I)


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
    settings.only(
        "format", "function", "returns", "raises", "missing_is_zero", "stepwise", "concept"
    )
    lessons = _lessons(folder)
    sources = _sources(folder)
    function = settings.get("function", path.name.replace("-", "_"))
    if not function.isidentifier():
        settings.complain(
            f"`{function}` cannot name a function. Rename the folder, or set `function` here.",
            f"`{function}`은(는) 함수 이름이 될 수 없습니다. 폴더 이름을 바꾸거나 여기에 `function`을 적으세요.",
        )
        return None, folder.problems
    parameters = _parameters(folder, sources.get("reference"), function)
    if parameters is None:
        return None, folder.problems
    concepts = tuple(_concepts(settings, tuple(lessons)))
    declared = [concept.id for concept in concepts]
    cases = tuple(_cases(folder, parameters, declared))
    mistakes = tuple(_mistakes(folder, sources["reference"], tuple(lessons), declared))
    named = sorted({case.concept for case in cases} | {mistake.concept for mistake in mistakes})
    exercise = Exercise(
        id=path.name,
        title=Text.of({lang: lesson_title(text) or path.name for lang, text in lessons.items()}),
        function=function,
        parameters=parameters,
        sources=sources,
        lessons=lessons,
        concepts=concepts or tuple(Concept(name, Text.same(name)) for name in named),
        declares_concepts=bool(concepts),
        cases=cases,
        mistakes=mistakes,
        returns=settings.names("returns"),
        raises=_raises(settings),
        missing_is_zero=settings.get("missing_is_zero", False),
        stepwise=settings.choice("stepwise", parameters) or None,
    )
    try:
        verdicts = [(case, invalid_case(exercise, case)) for case in cases]
    except InputError as error:
        return None, [*folder.problems, *error.problems]
    valid = tuple(case for case, problems in verdicts if not problems)
    folder.problems += [problem for _, problems in verdicts for problem in problems]
    return exercise if valid == cases else replace(exercise, cases=valid), folder.problems


def why_invalid(exercise: Exercise, args: Args) -> list[Text]:
    """A learner may assume valid input, so grading on any other would give wrong grades."""
    if problems := check_args(exercise, args):
        return [problem.text() for problem in problems]
    ungradable = exercise.code.hook("inputs", "ungradable")
    return [why] if ungradable and (why := ungradable(**args)) else []


def invalid_case(exercise: Exercise, case: Case) -> list[Problem]:
    return [Problem(exercise.place_of(case), why) for why in why_invalid(exercise, case.args)]


def _lessons(folder: Folder) -> dict[Lang, str]:
    lessons = {lang: text for lang in LANGS if (text := folder.text(f"lesson.{lang}.md"))}
    if not lessons:
        folder.at("lesson.en.md").complain(
            "Write a lesson here or in lesson.ko.md.",
            "이 파일이나 lesson.ko.md에 수업 글을 쓰세요.",
        )
    return lessons


def _sources(folder: Folder) -> dict[str, str]:
    stems = (*REQUIRED_SOURCES, *OPTIONAL_SOURCES)
    sources = {stem: text for stem in stems if (text := folder.text(f"{stem}.py")) is not None}
    for stem in REQUIRED_SOURCES:
        if stem not in sources:
            folder.at(f"{stem}.py").complain("Add this file.", "이 파일을 만드세요.")
    return sources


def _parameters(folder: Folder, reference: str | None, function: str) -> tuple[str, ...] | None:
    if reference is None:
        return None
    try:
        tree = ast.parse(reference)
    except (SyntaxError, ValueError) as error:
        folder.at(f"reference.py:{getattr(error, 'lineno', 1)}").complain(
            f"Correct the syntax: {error.args[0]}.", f"문법을 고치세요: {error.args[0]}."
        )
        return None
    for node in tree.body:
        if isinstance(node, ast.FunctionDef) and node.name == function:
            return tuple(argument.arg for argument in (*node.args.posonlyargs, *node.args.args))
    folder.at("reference.py").complain(
        f"Define `{function}`, or name the function with `function` in exercise.toml.",
        f"`{function}` 함수를 정의하거나 exercise.toml의 `function`에 함수 이름을 적으세요.",
    )
    return None


def _raises(settings: Fields) -> tuple[str, ...]:
    names = settings.names("raises")
    for name in names:
        kind = getattr(builtins, name, None)
        if not (isinstance(kind, type) and issubclass(kind, Exception)):
            settings.complain(
                f"`raises` takes built-in exceptions such as ValueError, not `{name}`.",
                f"`raises`에는 `{name}` 대신 ValueError 같은 내장 예외를 적으세요.",
            )
    return names


def _new_id(fields: Fields, seen: set[str]) -> str:
    name = fields.get("id", "", required=True)
    if name in seen:
        fields.complain(
            "This id is taken; choose another.", "이미 쓴 id입니다. 다른 id를 고르세요."
        )
    seen.add(name)
    return name


def _concepts(settings: Fields, langs: Sequence[str]) -> Iterator[Concept]:
    seen: set[str] = set()
    for fields in settings.each("concept", "id"):
        fields.only("id", "title", "weight", "rule")
        name = _new_id(fields, seen)
        weight = fields.get("weight", 1)
        if weight < 1:
            fields.complain("`weight` must be 1 or more.", "`weight`는 1 이상이어야 합니다.")
        title = fields.text("title", langs) or Text.same(name)
        yield Concept(name, title, max(weight, 1), fields.text("rule", langs))


def _cases(folder: Folder, parameters: Sequence[str], concepts: Sequence[str]) -> Iterator[Case]:
    paths = [case_path(tier) for tier in TIERS]
    for file in sorted([*folder.path.glob("*"), *folder.path.glob("cases/*")]):
        name = file.relative_to(folder.path).as_posix()
        if name not in paths and _LOOKS_LIKE_CASES.fullmatch(name):
            folder.at(name).complain(
                f"These cases would be ignored. Move them to one of: {', '.join(paths)}.",
                f"이 파일의 케이스는 쓰이지 않습니다. 다음 중 하나로 옮기세요: {', '.join(paths)}.",
            )
    spellings: dict[str, str] = {}
    for tier in TIERS:
        file_fields = folder.table(case_path(tier))
        file_fields.only("format", "cases")
        for fields in file_fields.each("cases", "name"):
            concept = fields.choice("concept", concepts, required=bool(concepts))
            case = read_case(fields, tier, parameters)
            if case and concept in concepts:
                yield case
            elif case and not concepts:  # another case or spacing must not split a concept's marks
                first = spellings.setdefault(name_key(case.concept), case.concept)
                yield replace(case, concept=first)


def _mistakes(
    folder: Folder, reference: str, langs: Sequence[str], concepts: Sequence[str]
) -> Iterator[Mistake]:
    file_fields = folder.table("mistakes.toml")
    file_fields.only("format", "mistake")
    seen: set[str] = set()
    for fields in file_fields.each("mistake", "id"):
        fields.only("id", "concept", "title", "look", "rule", "variant")
        name = _new_id(fields, seen)
        concept = fields.choice("concept", concepts, required=True)
        title, look, rule = (fields.text(key, langs) for key in ("title", "look", "rule"))
        if not (title and look and rule and fields.table.get("variant")):
            fields.complain(
                "Give it a `title`, a `look`, a `rule` and at least one `variant`.",
                "`title`, `look`, `rule`과 `variant`를 하나 이상 적으세요.",
            )
            continue
        variants = []
        for variant in fields.each("variant", ""):
            patch = tuple((old, variant.get(old, "")) for old in variant.table)
            try:
                apply_patch(reference, patch)
            except PatchError as error:
                variant.complain(
                    f"`{error}` must occur exactly once in reference.py. Copy it from there.",
                    f"`{error}` 부분이 reference.py에 정확히 한 번 나와야 합니다. 그 파일에서 복사하세요.",
                )
            else:
                variants.append(patch)
        if variants:
            yield Mistake(name, concept, title, look, rule, tuple(variants))
