"""Classes of distinct solutions: this project's corpus, and real attempts from public data."""

from __future__ import annotations

import ast
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from fencepost.exercise.course import find_exercise

from .courses import add_exercise, public_course
from .process import COMMAND, Timed, timed
from .setting import CORPUS, Setting

Call = tuple[str, tuple[Any, ...]]


@dataclass(frozen=True)
class Class:
    title: str
    exercise: str
    course: Path | None
    sources: dict[str, str]
    wrong: frozenset[str]
    """The names of the sources that are labelled so."""
    cases: Sequence[tuple[Call, str, Any]] = ()
    """For a peer: each call, then "returns" and a value or "raises" and an exception's name."""
    latent: frozenset[str] = frozenset()
    """Those that pass their course's tests, and have a bug all the same."""

    def write(self, folder: Path, names: Iterable[str]) -> Path:
        folder.mkdir()
        for name in names:
            (folder / f"{name}.py").write_text(self.sources[name], encoding="utf-8")
        return folder

    def grade(self, path: Path, *options: str, jobs: int = 1) -> Timed:
        course = ("--course", self.course) if self.course else ()
        report = ("--format", "json", "--jobs", str(jobs))
        run = timed(
            COMMAND, "grade", self.exercise, path, *course, *report, *options, one_core=jobs == 1
        )
        if any(row["status"] == "not_graded" for row in json.loads(run.output)["results"]):
            raise RuntimeError(f"Some of {self.title} were left without a grade.")
        return run

    def passed(self, folder: Path, *options: str) -> dict[str, bool]:
        rows = json.loads(self.grade(folder, *options).output)["results"]
        return {Path(row["submission"]).stem: row["status"] == "passed" for row in rows}


def corpus_class(exercise_id: str) -> Class:
    exercise = find_exercise(None, exercise_id)
    paths = sorted((CORPUS / exercise_id).glob("*/*.py"))
    calls = [(exercise.function, tuple(case.args.values())) for case in exercise.cases if case.args]
    return Class(
        f"corpus `{exercise_id}`",
        exercise_id,
        None,
        {path.stem: path.read_text(encoding="utf-8") for path in paths},
        frozenset(path.stem for path in paths if path.parent.name == "wrong"),
        _answered(exercise.sources["reference"], calls),
    )


@cache
def nus_classes(setting: Setting) -> list[Class]:
    paths = sorted(setting.public.glob("nus/*.jsonl")) if setting.public else []
    return [_nus_class(setting, path) for path in paths]


def _nus_class(setting: Setting, path: Path) -> Class:
    teacher, *attempts = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    name = teacher["exercise"].replace("-", "_")
    cases = _answered(teacher["reference"], map(_parse_call, teacher["calls"]))
    asserts = (
        f"assert {call} == {value!r}\n"
        for call, (_, _, value) in zip(teacher["calls"], cases, strict=True)
    )
    files = {"solution.py": teacher["reference"], "solution_test.py": "".join(asserts)}
    add_exercise(public_course(setting), name, files, "solution.py")
    # `grade` would grade the same source only once, and a peer every time.
    distinct = list({attempt["source"]: attempt for attempt in attempts}.values())[:: setting.every]
    return Class(
        f"NUS `{name}`",
        name,
        public_course(setting),
        {attempt["name"]: attempt["source"] for attempt in distinct},
        frozenset(attempt["name"] for attempt in distinct if attempt["label"] == "wrong"),
        cases,
        frozenset(attempt["name"] for attempt in distinct if attempt["label"] == "latent"),
    )


def _parse_call(code: str) -> Call:
    match ast.parse(code, mode="eval").body:
        case ast.Call(func=ast.Name(id=function), args=arguments):
            return function, tuple(map(ast.literal_eval, arguments))
    raise ValueError(f"Not a call: {code}")


def _answered(reference: str, calls: Iterable[Call]) -> list[tuple[Call, str, Any]]:
    names: dict[str, Any] = {"__name__": "reference"}
    exec(reference, names)
    cases = []
    for function, arguments in calls:
        try:
            cases.append(((function, arguments), "returns", names[function](*arguments)))
        except Exception as error:
            cases.append(((function, arguments), "raises", type(error).__name__))
    return cases
