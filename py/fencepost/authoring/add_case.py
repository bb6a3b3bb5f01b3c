"""Adds one case to a course, whole or not at all."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..exercise.case_file import DEFAULT_CONCEPT, stated_results, write_cases
from ..exercise.case_record import record_case_files, require_case_files
from ..exercise.case_text import case_text, cases_text
from ..exercise.fields import Fields
from ..exercise.folder import Folder
from ..exercise.load import load_exercise
from ..exercise.validity import unfit_to_add
from ..exercise.watchdog import watched
from ..files import write_atomically
from ..intake.python_case import imports_a_module
from ..judge.oracle import Oracle
from ..judge.score import worth_of_cases
from ..judge.trial import Probe
from ..model.exercise import TIERS, Case, Exercise, Tier
from ..model.snippet import RUN_PROGRAM, Snippet
from ..problems import InputError, Problem, raise_any
from ..sandbox.cache import cache_folder
from ..sandbox.host import Sandbox
from ..text import Text, name_key
from .given_case import stated_output
from .private_cases import ignore_private_cases, ignore_private_files


@dataclass(frozen=True)
class Added:
    case: Case
    expected: Any
    written: tuple[str, ...]
    """The files that the reference writes, which are compared too."""
    catches: tuple[str, ...]
    points: float
    """Its share of the score."""
    starts_concept: bool
    new_subjects: tuple[str, ...]
    """What learners did not have to define before."""


@watched()
def add_case(folder: Path, snippet: Snippet, about: Mapping[str, Any], sandbox: Sandbox) -> Added:
    with FileLock(cache_folder().with_name("case-add.lock")):
        exercise = load_exercise(folder)
        if tested := exercise.tests_for:
            raise InputError.of(
                f"Learners write the tests here. Its cases are those of `{tested}`, so add it there.",
                f"학습자가 테스트를 쓰는 문제입니다. 케이스는 `{tested}` 연습문제에 추가하세요.",
            )
        case = _case(exercise, snippet, about)
        require_case_files(folder, (case.tier,))
        raise_any(unfit_to_add(exercise, case))
        extended = replace(exercise, cases=(*exercise.cases, case))
        oracle = Oracle(extended, sandbox.runner())
        probe = oracle.cases[-1][1]
        if not case.concept:
            case = replace(case, concept=_fitting_concept(oracle, exercise, probe))
        caught = [v.mistake.id for v in oracle.usual_variants if v.exposed_by([probe])]
        if case.tier == "private":
            ignore_private_cases(folder.parent)
        write_atomically(folder / case.file, _file_with(case, exercise, folder).encode())
        record_case_files(folder)
        ignore_private_files(folder, oracle.exercise)
    asked_for = {*exercise.subjects, *re.findall(r"\w+", exercise.sources["starter"])}
    return Added(
        case,
        probe.expected,
        tuple(probe.written),
        tuple(caught),
        _points(exercise, case),
        starts_concept=all(other.concept != case.concept for other in exercise.cases),
        new_subjects=tuple(name for name in extended.subjects if name not in asked_for),
    )


def _case(exercise: Exercise, snippet: Snippet, about: Mapping[str, Any]) -> Case:
    """Its concept is empty when none was asked for."""
    problems: list[Problem] = []
    fields = Fields(dict(about), "case add", problems)
    if "format" in about:
        fields.check_format()
    fields.choice("exercise", [exercise.id])
    name = " ".join(fields.get("name", "").split())
    if not name:
        problems.append(
            Problem(None, Text("Name the case with --name.", "--name으로 이름을 지정하세요."))
        )
    fields.choice("tier", TIERS)
    fields.get("raises", "")
    concept = _asked_concept(exercise, fields)
    raise_any(problems)
    _require_a_subject(exercise, snippet)
    tier: Tier = about.get("tier") or "hidden"
    snippet = exercise.in_own_form(Snippet(snippet.lines))  # data is a call like any other
    if snippet.args is not None and "output" not in about:
        return Case(name, tier, concept, snippet, stated_results(about))
    return Case(name, tier, concept, snippet, {"output": stated_output(snippet, about)})


def _require_a_subject(exercise: Exercise, snippet: Snippet) -> None:
    imports = [code for name, code in exercise.imports.items() if name in snippet.needs]
    code = "\n".join([*imports, snippet.code])
    is_indirect = "helpers" in exercise.sources or imports_a_module(exercise, code)
    if not (is_indirect or snippet.test or snippet.needs & {*exercise.definitions, RUN_PROGRAM}):
        known = ", ".join(
            [RUN_PROGRAM] * exercise.is_program + list(exercise.subjects or exercise.definitions)
        )
        wanted = Text(
            f"The case must use what the learner writes: {known}.",
            f"케이스는 학습자가 작성하는 것을 써야 합니다: {known}.",
        )
        imported = Text(
            "For a name from another module, start the case with its `import` line.",
            "다른 모듈에 있는 이름을 쓰려면 케이스 첫 줄에서 `import`하세요.",
        )
        raise InputError(Problem(None, Text.join([wanted, imported if exercise.modules else None])))


def _asked_concept(exercise: Exercise, fields: Fields) -> str:
    known = [concept.id for concept in exercise.concepts]
    if exercise.declares_concepts:
        return fields.choice("concept", known)
    asked = " ".join(fields.get("concept", "").split())
    spelt = {name_key(concept): concept for concept in known}
    if name_key(asked) in spelt:
        return spelt[name_key(asked)]
    if close := get_close_matches(asked, known, n=1, cutoff=0.75):
        fields.complain(
            f"Is the concept `{asked}` a slip for `{close[0]}`? Correct it, or declare both in exercise.toml.",
            f"개념 `{asked}` 대신 `{close[0]}` 아닌가요? 고치거나 exercise.toml에 둘 다 선언하세요.",
        )
    return "" if asked == DEFAULT_CONCEPT else asked  # the page's downloads say this for "none"


def _fitting_concept(oracle: Oracle, before: Exercise, probe: Probe) -> str:
    """One that has cases already, so that no share of the score moves to a new one.

    It goes by the known mistakes that the case catches, of which those that few cases catch weigh
    most; then by the cases that use the same names.
    """
    weights = defaultdict[str, float](float)
    for variant in oracle.usual_variants:
        if variant.exposed_by([probe]):
            rivals = variant.exposed_by([other for _, other in oracle.cases])
            weights[variant.mistake.concept] += 1 / len(rivals)
    sizes = Counter(case.concept for case in before.cases)
    likeness = defaultdict[str, float](float)
    names = _names_in(probe.snippet, before)
    for case in before.cases:
        theirs = _names_in(case.snippet, before)
        shared = len(names & theirs) / (len(names | theirs) or 1)
        likeness[case.concept] = max(likeness[case.concept], shared)
    ranked = sorted(sizes, key=lambda each: (-weights[each], -likeness[each], -sizes[each]))
    return (ranked or [concept.id for concept in before.concepts] or [DEFAULT_CONCEPT])[0]


def _names_in(snippet: Snippet, exercise: Exercise) -> set[str]:
    return {line.subject for line in snippet.lines} | snippet.needs & set(exercise.definitions)


def _points(before: Exercise, case: Case) -> float:
    return worth_of_cases(replace(before, cases=(*before.cases, case)))[-1]


def _file_with(case: Case, before: Exercise, folder: Path) -> str:
    if case.file.endswith(".json"):
        return write_cases([*(each for each in before.cases if each.file == case.file), case])
    text = Folder(folder).text(case.file)
    if not text:
        return cases_text([case])
    headings = re.findall(r"^\s*##+\s*(.*?)\s*$", text, re.MULTILINE)
    heading = "" if headings[-1:] == [case.concept] else f"## {case.concept}\n"
    return f"{text.rstrip()}\n\n{heading}{case_text(case)}"
