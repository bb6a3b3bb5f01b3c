"""Finds the tests that mean the same as a case, and makes sure of each on the reference."""

from __future__ import annotations

import ast
import tempfile
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...exercise.case_file import DEFAULT_CONCEPT
from ...exercise.case_text import cases_text
from ...exercise.load import load_exercise
from ...judge.authors_results import transcript
from ...judge.oracle import Oracle
from ...judge.trial import Probe
from ...model.exercise import Case, Exercise
from ...model.snippet import Snippet, parse_snippet
from ...model.values import decode, parts
from ...problems import InputError
from ...runner.values import encode
from ...sandbox.host import Sandbox
from .doctests import exact_session
from .exact import Line, NotExact, exact_lines, in_solution_terms
from .given import Given
from .scripts import has_check
from .sources import parse
from .survey import Observed
from .syntax import Definition, bound, first_line, is_immutable


@dataclass(frozen=True)
class Exact:
    """A case to be."""

    test: Observed
    lines: Sequence[Line]
    at_prompt: bool = False
    """It is from a doctest or from plain calls, where types and prints count."""

    def case(self, name: str) -> Case:
        snippet = Snippet(tuple(parse_snippet(line.code).lines[0] for line in self.lines))
        outputs = [line.output for line in self.lines]
        return Case(name, "hidden", DEFAULT_CONCEPT, snippet, {"output": outputs})


def exact_tests(given: Given, tests: Sequence[Observed]) -> list[Exact]:
    """As far as reading shows it. The others are kept whole."""
    trees = {path: parse(text) for path, text in given.tests.items() if path.endswith(".py")}
    found: list[Exact] = []
    for test in tests:
        with suppress(NotExact, SyntaxError):
            if test.uses_files:
                continue
            if test.path in trees:
                found.append(Exact(test, _lines_of(test, trees[test.path], given.module.names)))
            else:
                lines = exact_session(given.tests[test.path], given.import_name)
                found.append(Exact(test, lines, at_prompt=True))
    # One exercise compares in one way.
    return [each for each in found if not each.at_prompt] or found


def _lines_of(test: Observed, tree: ast.Module, subjects: set[str]) -> list[Line]:
    loose = [node for node in tree.body if not isinstance(node, Definition)]
    if not (test.setting and test.place and test.place[0] == test.path) or has_check(*loose):
        raise NotExact
    functions = {first_line(n): n for n in ast.walk(tree) if isinstance(n, ast.FunctionDef)}
    body = [
        ast.parse(f"{name} = {text}").body[0] for name, text in test.setting["parameters"].items()
    ]
    for name, line in [*test.setting["before"], ("", test.place[1])]:
        if line not in functions:
            raise NotExact
        *steps, last = functions[line].body
        if name and isinstance(last, ast.Return) and last.value:
            last = ast.Assign([ast.Name(name, ast.Store())], last.value, lineno=0)
        body += [*steps, last]
    own = bound(*(node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom)))
    imported = {name: to for name, to in test.setting["imported"].items() if name not in own}
    values = _constants(tree) | {
        name: ast.Name(to, ast.Load()) for name, to in imported.items() if to not in ("", name)
    }
    modules = {name for name, to in imported.items() if not to}
    seen = subjects if modules else subjects & set(imported.values())
    return exact_lines(in_solution_terms(body, values, modules), seen - own)


def _constants(tree: ast.Module) -> dict[str, ast.expr]:
    found = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) if is_immutable(value):
                if name not in bound(*(other for other in tree.body if other is not node)):
                    found[name] = value
    return found


def settings_for(exact: Sequence[Exact]) -> dict[str, object]:
    """With these, cases compare as the tests did."""
    if not exact:
        return {}
    settings: dict[str, object] = {}
    if not exact[0].at_prompt:
        settings["prints"] = False
        if any(_holds_number(line) for each in exact for line in each.lines):
            settings["numbers_by_equality"] = True
    return settings


def _holds_number(line: Line) -> bool:
    if line.by_identity or line.raises or not line.output:
        return False
    return any(isinstance(part, int | float | set) for part in parts(ast.literal_eval(line.output)))


def confirmed(
    exact: Sequence[Exact], files: Mapping[str, bytes], sandbox: Sandbox
) -> list[tuple[Exact, Case]]:
    """Those on which the reference does as the test says. `files` is the exercise, less its cases.

    A function that gives several tests is taken whole or not at all.
    """
    by_equality = "numbers_by_equality" in settings_for(exact)
    exact = [
        replace(each, lines=[line.as_identity() for line in each.lines]) if by_equality else each
        for each in exact
    ]
    while exact:
        cases = {str(number): each.case(str(number)) for number, each in enumerate(exact)}
        probes = probes_of(list(cases.values()), files, sandbox)
        refused = {
            origin(each.test)
            for each, name in zip(exact, cases, strict=True)
            if name in probes and not _agrees(each, probes[name])
        }
        if not refused:
            pairs = zip(exact, cases.items(), strict=True)
            return [(each, _with_results(case, probes[name])) for each, (name, case) in pairs]
        exact = [each for each in exact if origin(each.test) not in refused]
    return []


def keeps_no_state(
    cases: Sequence[tuple[Exact, Case]], files: Mapping[str, bytes], sandbox: Sandbox
) -> bool:
    """Whether the reference passes them in any order, under the settings in `files`."""
    twice = [case for _, case in (*cases, *reversed(cases))]
    numbered = [replace(case, name=str(number)) for number, case in enumerate(twice)]
    return all(probes_of(numbered, files, sandbox).values())


def origin(test: Observed) -> object:
    return test.place or test.name


def probes_of(
    cases: Sequence[Case], files: Mapping[str, bytes], sandbox: Sandbox
) -> dict[str, Probe | None]:
    """By name. If the exercise is refused, None for just those cases that are the cause."""
    exercise = None
    try:
        exercise = loaded({**files, "cases/hidden.txt": cases_text(cases).encode()})
        return {case.name: probe for case, probe in Oracle(exercise, sandbox.runner()).cases}
    except InputError as error:
        places = {problem.place for problem in error.problems}
        blamed = [case for case in cases if exercise and exercise.place_of(case) in places]
        return {case.name: None for case in blamed or cases}


def loaded(files: Mapping[str, bytes]) -> Exercise:
    with tempfile.TemporaryDirectory() as temporary:
        for path, data in {"starter.py": b"", "lesson.en.md": b"-", **files}.items():
            file = Path(temporary, "new", path)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(data)
        return load_exercise(Path(temporary, "new"))


def _agrees(exact: Exact, probe: Probe | None) -> bool:
    """A case file may leave an exception unstated, and takes an object that reads like a value."""
    if probe is None or exact.test.state == "calls":
        return probe is not None
    for line, outcome in zip(exact.lines, probe.observation, strict=True):
        if outcome.raised and not line.raises:
            return False
        if outcome.printed and exact.at_prompt:  # doctest counts spaces at the ends of lines
            return False
        if line.output and not (line.raises or exact.at_prompt):
            wanted = decode(encode(ast.literal_eval(line.output)))
            if wanted != outcome.result or OrderedDict in map(type, parts(outcome.result)):
                return False
    return True


def _with_results(case: Case, probe: Probe | None) -> Case:
    """Where a plain call stated nothing, what the reference gives, so that the file shows it."""
    if probe is None or any(case.authors_results["output"]):
        return case
    outputs = [None if each.raised else transcript(each) or None for each in probe.observation]
    return replace(case, authors_results={"output": outputs})
