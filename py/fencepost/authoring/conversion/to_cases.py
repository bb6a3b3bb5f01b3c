"""Makes a case of each test. One that means the same as the test is tried on the reference."""

from __future__ import annotations

import ast
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

from ...exercise.case_file import DEFAULT_CONCEPT
from ...judge.authors_results import transcript
from ...judge.trial import Probe
from ...model.exercise import Case
from ...model.snippet import Snippet, kept_test_snippet, parse_snippet
from ...model.values import decode, parts
from ...runner.values import encode
from .doctests import exact_session
from .exact import TRACEBACK, Line, NotExact, exact_lines, in_solution_terms
from .given import Given
from .keeping import Kept
from .looseness import compared_exactly
from .new_exercise import NewExercise
from .scripts import has_check
from .sources import parse
from .survey import Observed
from .syntax import Definition, Import, bound, is_immutable

SAMPLE_CALLS = 5


class CaseOfTest(NamedTuple):
    test: Observed
    case: Case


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


def plain_calls(given: Given) -> list[Exact]:
    return [
        Exact(Observed(f"{path} ({number})", "calls", lines[-1].code), lines, at_prompt=True)
        for path, groups in given.calls.items()
        for number, lines in enumerate(groups, 1)
    ]


def exact_tests(given: Given, tests: Sequence[Observed]) -> list[Exact]:
    """As far as reading shows it. The others are kept whole."""
    found: list[Exact] = []
    for test in (test for test in tests if not test.uses_files):
        with suppress(NotExact, SyntaxError):
            if test.path.endswith(".py"):
                found.append(Exact(test, _lines_of(test, given)))
            else:
                lines = exact_session(given.tests[test.path], given.import_name)
                found.append(Exact(test, lines, at_prompt=True))
    # One exercise compares in one way.
    return [each for each in found if not each.at_prompt] or found


def _lines_of(test: Observed, given: Given) -> list[Line]:
    tree = given.trees[test.path]
    loose = [node for node in tree.body if not isinstance(node, Definition)]
    if not (test.setting and test.place and test.place[0] == test.path) or has_check(*loose):
        raise NotExact
    body = [parse(f"{name} = {text}").body[0] for name, text in test.setting["parameters"].items()]
    for fixture, line in [*test.setting["before"], ("", test.place[1])]:
        body += _body(given.functions.get((test.path, line)), fixture)
    own = bound(*(node for node in tree.body if not isinstance(node, Import)))
    imported = {name: to for name, to in test.setting["imported"].items() if name not in own}
    values = _constants(tree) | {
        name: ast.Name(to, ast.Load()) for name, to in imported.items() if to not in ("", name)
    }
    modules = {name for name, to in imported.items() if not to}
    subjects = given.module.names if modules else given.module.names & set(imported.values())
    return exact_lines(in_solution_terms(body, values, modules), subjects - own)


def _body(function: ast.FunctionDef | None, fixture: str) -> list[ast.stmt]:
    """What a fixture returns goes into a variable of its name."""
    if function is None:
        raise NotExact
    *steps, last = function.body
    if fixture and isinstance(last, ast.Return) and last.value:
        last = ast.Assign([ast.Name(fixture, ast.Store())], last.value, lineno=0)
    return [*steps, last]


def _constants(tree: ast.Module) -> dict[str, ast.expr]:
    found = {}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], value) if is_immutable(value):
                if name not in bound(*(other for other in tree.body if other is not node)):
                    found[name] = value
    return found


def exact_cases(
    exact: Sequence[Exact], tests: Sequence[Observed], exercise: NewExercise
) -> list[CaseOfTest]:
    """The exercise gets the settings with which they compare as the `tests` did."""
    if exact and not exact[0].at_prompt:
        lines = [line for each in exact for line in each.lines]
        exercise.settings["prints"] = False
        if any(line.states_message for each in exact if not each.at_prompt for line in each.lines):
            exercise.settings["exact_exceptions"] = True
        if any(map(_holds_number, lines)):
            exercise.settings["numbers_by_equality"] = True
            exact = [replace(each, lines=[*map(Line.as_identity, each.lines)]) for each in exact]
    cases = _confirmed(exact, exercise)
    staying = {test.origin for test in without_a_case(tests, cases)}
    cases = [each for each in cases if each.test.origin not in staying]
    # Tests run in one loaded module, and so catch a list that is wrongly kept between calls.
    sharing = exercise.settings | {"shares_state": True}
    if cases and _pass_in_any_order(cases, replace(exercise, settings=sharing)):
        exercise.settings = sharing
    return cases


def without_a_case(tests: Sequence[Observed], cases: Sequence[CaseOfTest]) -> list[Observed]:
    names = {each.test.name for each in cases}
    return [test for test in tests if test.name not in names]


def _holds_number(line: Line) -> bool:
    if line.by_identity or line.raises or not line.output:
        return False
    return any(isinstance(part, int | float | set) for part in parts(ast.literal_eval(line.output)))


def _confirmed(exact: Sequence[Exact], exercise: NewExercise) -> list[CaseOfTest]:
    """Those on which the reference does as the test says."""
    while exact:
        pairs = [(each, each.case(str(number))) for number, each in enumerate(exact)]
        probes = exercise.probes([case for _, case in pairs])
        tried = ((each, probes[case.name]) for each, case in pairs if case.name in probes)
        refused = {each.test.origin for each, probe in tried if not _agrees(each, probe)}
        if not refused:
            return [CaseOfTest(each.test, _with_results(c, probes[c.name])) for each, c in pairs]
        exact = [each for each in exact if each.test.origin not in refused]
    return []


def _pass_in_any_order(cases: Sequence[CaseOfTest], exercise: NewExercise) -> bool:
    twice = enumerate((*cases, *reversed(cases)))
    return all(exercise.probes([replace(each.case, name=str(n)) for n, each in twice]).values())


def _agrees(exact: Exact, probe: Probe | None) -> bool:
    """A case file may leave an exception unstated, and takes an object that reads like a value."""
    if probe is None or exact.test.state == "calls":
        return probe is not None
    for line, outcome in zip(exact.lines, probe.observation, strict=True):
        if outcome.raised and not line.raises:
            return False
        if exact.at_prompt:
            agrees = not outcome.printed  # doctest counts spaces at the ends of lines
        elif line.states_message:
            agrees = line.output == f"{TRACEBACK}\n{outcome.raised[0]}: {outcome.message}"
        else:
            agrees = line.raises or not line.output or _is_that_value(line.output, outcome.result)
        if not agrees:
            return False
    return True


def _is_that_value(literal: str, result: object) -> bool:
    wanted = decode(encode(ast.literal_eval(literal)))
    return wanted == result and OrderedDict not in map(type, parts(result))


def _with_results(case: Case, probe: Probe | None) -> Case:
    """Where a plain call stated nothing, what the reference gives, so that the file shows it."""
    if probe is None or any(case.authors_results["output"]):
        return case
    outputs = [None if each.raised else transcript(each) or None for each in probe.observation]
    return replace(case, authors_results={"output": outputs})


def sample_calls(
    given: Given, tests: Sequence[Observed], loose: Sequence[str], exercise: NewExercise
) -> list[CaseOfTest]:
    """A few of the calls whose results kept tests compare exactly, to derive inputs from."""
    found = []
    for test in (test for test in tests if not (test.private or test.uses_files)):
        names = compared_exactly(given.functions.get(test.place)) - set(loose)
        calls = [call for call in test.calls if call.partition("(")[0] in names]
        with suppress(SyntaxError):  # as for `nan`
            found += [Exact(test, [Line(parse(call).body[0])]) for call in calls[:SAMPLE_CALLS]]
    if found:
        exercise.settings |= {"prints": False, "numbers_by_equality": True}
    return _confirmed(found, exercise)


def kept_cases(kept: Kept, samples: Sequence[CaseOfTest]) -> Iterator[CaseOfTest]:
    for test in kept.tests:
        own = (each.case.snippet.code for each in samples if each.test is test)
        calls = [ast.unparse(parse(code)) for code in own]  # on one line
        snippet = kept_test_snippet(test.name, kept.after.get(test.name, ()), calls)
        yield CaseOfTest(test, Case("", "example", "", snippet))
