"""Adds one case to a course, whole or not at all."""

from __future__ import annotations

import hashlib
import json
import tempfile
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from filelock import FileLock

from ..exercise.case_file import DEFAULT_CONCEPT, case_path, write_cases
from ..exercise.fields import Fields
from ..exercise.load import load_exercise
from ..exercise.validity import invalid_case
from ..exercise.watchdog import watched
from ..feedback.experiments import exposures
from ..files import write_atomically
from ..intake.json_text import parse
from ..judge.oracle import Oracle
from ..model.exercise import TIERS, Case, Exercise
from ..model.snippet import Args
from ..problems import InputError, Problem
from ..sandbox.host import Sandbox
from ..text import Text
from .lint import duplicate_cases

_ABOUT_A_CASE = ("format", "exercise", "name", "tier", "concept", "expected", "raises")


@dataclass(frozen=True)
class Added:
    case: Case
    expected: Any
    catches: tuple[str, ...]


def split_case_file(exercise: Exercise, text: str) -> tuple[str, dict[str, Any]]:
    """The data, and what a JSON file says about the case beside it, as the page's downloads do."""
    document = None
    with suppress(InputError):  # the intake reads it as CSV, or says what is wrong
        document = parse(text)
    if not isinstance(document, dict):
        return text, {}
    keys = [key for key in _ABOUT_A_CASE if key in document and key not in exercise.parameters]
    about = {key: document.pop(key) for key in keys}
    if set(document) == {"args"} and exercise.parameters != ("args",):
        return json.dumps(document["args"]), about
    return json.dumps(document) if about else text, about


@watched()
def add_case(folder: Path, args: Args, about: Mapping[str, Any]) -> Added:
    with FileLock(_lock_path(folder)):
        exercise = load_exercise(folder)
        sandbox = Sandbox()
        before = Oracle(exercise, sandbox.runner())
        case = _case(before, args, about)
        _refuse(invalid_case(exercise, case))
        place = exercise.place_of(case)
        extended = replace(exercise, cases=(*exercise.cases, case))
        _refuse([problem for problem in duplicate_cases(extended) if problem.place == place])
        expected = Oracle(extended, sandbox.runner()).probe(case.snippet).expected
        caught = tuple(found.id for found in exposures(before, args) or () if found.exposed)
        text = write_cases([each for each in extended.cases if each.file == case.file])
        write_atomically(folder / case_path(case.tier), text.encode())
    return Added(case, expected, caught)


def _lock_path(folder: Path) -> Path:
    digest = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    return Path(tempfile.gettempdir()) / f"fencepost-{digest}.lock"


def _refuse(problems: list[Problem]) -> None:
    if problems:
        raise InputError(*problems)


def _case(oracle: Oracle, args: Args, about: Mapping[str, Any]) -> Case:
    exercise = oracle.exercise
    problems: list[Problem] = []
    fields = Fields(dict(about), "case add", problems)
    if "format" in about:
        fields.check_format()
    fields.choice("exercise", [exercise.id])
    name = fields.get("name", "").strip()
    if not name:
        problems.append(
            Problem(None, Text("Name the case with --name.", "--name으로 이름을 지정하세요."))
        )
    fields.choice("tier", TIERS)
    fields.get("raises", "")
    declared = [concept.id for concept in exercise.concepts] if exercise.declares_concepts else []
    concept = fields.choice("concept", declared)
    _refuse(problems)
    concept = concept or (_fitting_concept(oracle, args) if declared else DEFAULT_CONCEPT)
    stated = {key: about[key] for key in about if key in ("expected", "raises")}
    return Case(name, about.get("tier") or "hidden", concept, exercise.call(args), stated)


def _fitting_concept(oracle: Oracle, args: Args) -> str:
    """That of the known mistakes that it catches; those that few cases catch weigh most."""
    exposed = {found.id for found in exposures(oracle, args) or () if found.exposed}
    weights = defaultdict[str, float](float)
    for variant in oracle.usual_variants:
        if variant.mistake.id in exposed:
            rivals = len(oracle.exposing(variant, [probe for _, probe in oracle.cases]))
            weights[variant.mistake.concept] += 1 / (1 + rivals)
    return max((concept.id for concept in oracle.exercise.concepts), key=weights.__getitem__)
