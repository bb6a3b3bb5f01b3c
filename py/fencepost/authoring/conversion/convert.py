"""From a solution and its tests to an exercise's files, with an account of every test."""

from __future__ import annotations

import ast
import datetime
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...block_text import screen_text
from ...exercise.case_text import case_text, cases_text, text_path
from ...exercise.fields import FORMAT
from ...exercise.kept import PRIVATE_TESTS, TESTS
from ...feedback.screens import screen_lines
from ...model.exercise import DEFAULT_MAIN, DEFAULT_SECONDS, TIERS, Case
from ...model.program_run import ProgramRun
from ...model.snippet import kept_test_snippet
from ...problems import InputError, Problem
from ...sandbox.host import Sandbox
from ...text import Lang, Text
from .arrange import concept_of, name_of, named_apart, with_examples
from .doctests import code_in
from .doubts import cannot_run, in_the_site, swallowed_checks
from .exact import Line
from .given import NO_TESTS, Given, read_given
from .keeping import Kept, as_private_as_their_source, keep
from .lesson import lesson_text
from .looseness import compared_exactly, function_of, loosely_tested
from .sources import parse
from .starter import interface, starter_text
from .survey import Observed, Workbench
from .syntax import mentioned, taken_from_modules, used
from .to_cases import Exact, confirmed, exact_tests, keeps_no_state, origin, probes_of, settings_for

MAX_TESTS = 2_000
SAMPLE_CALLS = 5
SHARED: dict[str, object] = {"shares_state": True}
"""Tests run in one loaded module, and so catch a list that is wrongly kept between calls."""
_READS_THE_CLOCK = re.compile(rb"\.(today|now|utcnow|localtime|gmtime)\(")
_NONE_RUNS = Text("No test can run.", "실행할 수 있는 테스트가 하나도 없습니다.")
_ALL_PRIVATE = Text(
    "Every test is private, so learners would have nothing to practise on. Make one of them visible, in a function that gives no private test.",
    "모든 테스트가 비공개라 학습자가 연습할 것이 없습니다. 비공개 테스트를 만들지 않는 함수에 visible 테스트를 하나 두세요.",
)


@dataclass(frozen=True)
class Converted:
    files: dict[str, bytes]
    cases: list[Case]
    became_cases: int
    """A count of tests. Equal tests give one case."""
    kept_whole: int
    cannot_run: list[Problem]
    doubts: list[Problem]


def convert(
    name: str, reference: Path, tests: Sequence[Path], lang: Lang, sandbox: Sandbox
) -> Converted:
    given = read_given(reference, tests)
    bench = Workbench(given, sandbox)
    survey, used_files = bench.explore()
    survey.tests = as_private_as_their_source(survey.tests)
    passing = [test for test in survey.tests if test.state == "passed"]
    calls = _plain_calls(given)
    _require_some(len(survey.tests) + len(calls), tests or [reference])

    files = _solution_files(
        "reference", given, bench, {p: m.source for p, m in given.modules.items()}
    )
    files |= {
        f"files/{bench.from_top(path)}": data
        for path, data in used_files.items()
        if path in survey.read_by_solution and not any(test.private for test in survey.tests)
    }
    exact = exact_tests(given, passing) + calls
    settings = _own_settings(given, bench, used_files) | settings_for(exact)
    cases = confirmed(exact, files | {"exercise.toml": _toml(settings)}, sandbox)
    cases = _whole_functions(cases, passing)
    if cases and keeps_no_state(
        cases, files | {"exercise.toml": _toml(settings | SHARED)}, sandbox
    ):
        settings |= SHARED
    kept = keep(_rest(passing, cases), survey, used_files, bench)
    if kept.broken and cases:  # they may need what those tests left behind
        cases = [(each, case) for each, case in cases if each.test not in passing]
        kept = keep(passing, survey, used_files, bench)

    failing = [test for test in survey.tests if test.state != "passed"]
    failing += _rest([each.test for each in calls], cases)
    left_out = [cannot_run(test) for test in [*failing, *kept.broken]]
    loose = loosely_tested(given, kept.tests)
    samples = [] if exact else _sample_calls(given, kept.tests, loose)
    if samples:
        settings |= {"prints": False, "numbers_by_equality": True}
        samples = [
            each
            for each, _ in confirmed(samples, files | {"exercise.toml": _toml(settings)}, sandbox)
        ]
    arranged = _arranged(given, [*cases, *_kept_cases(kept, samples)], loose)
    if not any(case.tier != "private" for case in arranged):
        raise InputError(*left_out, Problem(None, _ALL_PRIVATE if arranged else _NONE_RUNS))

    settings |= {"loosely_tested": loose} if loose else {}
    settings |= {"tests_run_by": kept.run_by} if kept.tests else {}
    settings |= {"seconds": kept.seconds} if kept.seconds > DEFAULT_SECONDS else {}
    files["exercise.toml"] = _toml(settings)
    examples = _examples(arranged, files, str(settings.get("main", DEFAULT_MAIN)), lang, sandbox)
    doctests = [given.tests[test.path] for test in kept.tests if test.path in given.described]
    examples += [text.partition("\n\n")[2] for text in doctests]
    files |= _test_files(kept, bench, files)
    for tier in TIERS:
        if own := [case for case in arranged if case.tier == tier]:
            files[text_path(tier)] = cases_text(own).encode()
    files |= _for_learners(name, given, bench, survey.tests, examples, lang)
    doubts = [d for path, tree in _trees(given).items() for d in swallowed_checks(path, tree)]
    doubts += [in_the_site(kept.public)] if kept.private and kept.public else []
    became = len({each.test.name for each, _ in cases})
    return Converted(files, arranged, became, len(kept.tests), left_out, doubts)


def _plain_calls(given: Given) -> list[Exact]:
    return [
        Exact(Observed(f"{path} ({number})", "calls", lines[-1].code), lines, at_prompt=True)
        for path, groups in given.calls.items()
        for number, lines in enumerate(groups, 1)
    ]


def _require_some(count: int, tests: Sequence[Path]) -> None:
    place = ", ".join(map(str, tests))
    if not count:
        raise InputError(Problem(Text.same(place), NO_TESTS))
    if count > MAX_TESTS:
        raise InputError.of(
            f"These are {count} tests. The limit is {MAX_TESTS}.",
            f"테스트가 {count}개입니다. 최대 {MAX_TESTS}개까지 쓸 수 있습니다.",
            place=place,
        )


def _whole_functions(
    cases: list[tuple[Exact, Case]], tests: Sequence[Observed]
) -> list[tuple[Exact, Case]]:
    """A function that gives several tests leaves its file only if all of them became cases."""
    staying = set(map(origin, _rest(tests, cases)))
    return [(each, case) for each, case in cases if origin(each.test) not in staying]


def _rest(tests: Sequence[Observed], cases: Sequence[tuple[Exact, Case]]) -> list[Observed]:
    names = {each.test.name for each, _ in cases}
    return [test for test in tests if test.name not in names]


def _sample_calls(given: Given, tests: Sequence[Observed], loose: Sequence[str]) -> list[Exact]:
    """A few of the calls whose results kept tests compare exactly."""
    found = []
    for test in (test for test in tests if not (test.private or test.uses_files)):
        function = function_of(given, test)
        names = (compared_exactly(function) if function else set()) - set(loose)
        calls = [call for call in test.calls if call.partition("(")[0] in names]
        with suppress(SyntaxError):  # as for `nan`
            lines = [Line(parse(call).body[0]) for call in calls[:SAMPLE_CALLS]]
            found += [Exact(test, [line]) for line in lines]
    return found


def _kept_cases(kept: Kept, samples: Sequence[Exact]) -> Iterator[tuple[Exact, Case]]:
    for test in kept.tests:
        calls = [ast.unparse(each.lines[0].statement) for each in samples if each.test is test]
        snippet = kept_test_snippet(test.name, kept.after.get(test.name, ()), calls)
        yield Exact(test, ()), Case("", "example", "", snippet)


def _arranged(
    given: Given, cases_of_tests: Sequence[tuple[Exact, Case]], loose: Sequence[str]
) -> list[Case]:
    has_weights = any(each.test.weight is not None for each, _ in cases_of_tests)
    distinct: dict[object, Case] = {}
    for each, case in cases_of_tests:
        concept = concept_of(given, each.test, each.lines)
        tier = "private" if each.test.private else case.tier
        case = replace(case, name=name_of(each.test, concept), concept=concept, tier=tier)
        if has_weights:  # as on Gradescope, a test with none is worth nothing
            case = replace(case, weight=float(each.test.weight or 0))
        if twin := distinct.get(case.snippet):
            weight = (twin.weight or 0) + (case.weight or 0) if has_weights else None
            case = replace(case if twin.tier == "private" else twin, weight=weight)
        distinct[case.snippet] = case
    cases = list(named_apart(list(distinct.values())))
    concepts = [case.concept for case in cases]
    hidden = [case for case in cases if case.tier == "hidden"]
    hidden.sort(key=lambda case: concepts.index(case.concept))
    return with_examples(hidden, loose) + [case for case in cases if case.tier != "hidden"]


def _own_settings(given: Given, bench: Workbench, files: Mapping[str, bytes]) -> dict[str, object]:
    settings: dict[str, object] = {"format": FORMAT, "publish_answer": False}
    if (main := bench.from_top(given.main)) != DEFAULT_MAIN:
        settings["main"] = main
    if bench.inner != ".":
        settings["tests_run_in"] = bench.inner
    code = [data for path, data in files.items() if path.endswith(".py")]
    code += [module.source.encode() for module in given.modules.values()]
    if any(map(_READS_THE_CLOCK.search, code)):
        settings["today"] = datetime.date.today()
    return settings


def _toml(settings: Mapping[str, object]) -> bytes:
    def written(value: object) -> str:
        is_day = isinstance(value, datetime.date)
        return str(value) if is_day else json.dumps(value, ensure_ascii=False)

    return "".join(f"{key} = {written(value)}\n" for key, value in settings.items()).encode()


def _test_files(kept: Kept, bench: Workbench, others: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        f"{folder}/{bench.from_top(path)}": data
        for folder, files in ((TESTS, kept.public), (PRIVATE_TESTS, kept.private))
        for path, data in files.items()
        if f"files/{bench.from_top(path)}" not in others
    }


def _solution_files(
    role: str, given: Given, bench: Workbench, texts: Mapping[str, str]
) -> dict[str, bytes]:
    if len(texts) == 1:
        return {f"{role}.py": texts[given.main].encode()}
    return {f"{role}/{bench.from_top(path)}": text.encode() for path, text in texts.items()}


def _trees(given: Given) -> dict[str, ast.Module]:
    tests = given.tests.items()
    return {path: (parse if path.endswith(".py") else code_in)(text) for path, text in tests}


def _examples(
    cases: Sequence[Case],
    files: Mapping[str, bytes],
    main: str,
    lang: Lang,
    sandbox: Sandbox,
) -> list[str]:
    """For the lesson: a program's run as its screen, and any other case as at Python's prompt."""
    examples = [case for case in cases if case.tier == "example" and not case.snippet.test]
    shown = []
    for case in (replace(each, weight=None) for each in examples):
        run = ProgramRun.of_code(case.snippet.code)
        if run and (probe := probes_of([case], files, sandbox).get(case.name)):
            shown.append(screen_text(screen_lines(probe.observation[0], run, main), lang) + "\n")
        else:
            shown.append(case_text(case).partition("\n")[2])
    return shown


def _for_learners(
    name: str,
    given: Given,
    bench: Workbench,
    tests: Sequence[Observed],
    examples: Sequence[str],
    lang: Lang,
) -> dict[str, bytes]:
    """The starter and the lesson."""
    trees: list[ast.AST] = [*_trees(given).values()]
    trees += [line.statement for each in _plain_calls(given) for line in each.lines]
    called = {part for test in tests for function in test.called for part in function.split(".")}
    attributes = mentioned(*trees) | called
    reached = taken_from_modules(*trees)
    described = set(given.described.values())
    stubs = {}
    for path, module in given.modules.items():
        classes = {node.name for node in module.classes}
        wanted = (used(*trees) | called | reached | (attributes & classes)) & module.names
        wanted = module.names if len(given.modules) > 1 and path != given.main else wanted
        # Among docstrings, what has no doctest of its own is there to help.
        helpers = module.names - described if described and not described <= {""} else set()
        stubs[path] = interface(module, wanted, attributes, helpers & wanted)
    starters = {path: starter_text(own, lang) for path, own in stubs.items()}
    lesson = lesson_text(name, given.module, stubs[given.main], examples, lang)
    return _solution_files("starter", given, bench, starters) | {
        f"lesson.{lang}.md": lesson.encode()
    }
