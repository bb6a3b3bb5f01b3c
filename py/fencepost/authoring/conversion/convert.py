"""From a solution and its tests to an exercise's files, with an account of every test."""

from __future__ import annotations

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...exercise.case_text import cases_text, text_path
from ...exercise.fields import FORMAT
from ...exercise.kept import PRIVATE_TESTS, TESTS
from ...model.exercise import DEFAULT_MAIN, TIERS, Case
from ...problems import InputError, Problem
from ...runner.pytest_files import SETTINGS_FILES
from ...sandbox.host import Sandbox
from ...text import Lang, Text
from .arrange import arranged
from .doubts import cannot_run, in_the_site, swallowed_checks
from .given import NO_TESTS, Given, read_given
from .keeping import Kept, keep
from .lesson import lesson_text, shown_examples
from .looseness import loosely_tested
from .new_exercise import NewExercise
from .starter import interfaces, starter_text
from .survey import Survey, Workbench
from .to_cases import (
    exact_cases,
    exact_tests,
    kept_cases,
    plain_calls,
    sample_calls,
    without_a_case,
)

MAX_TESTS = 2_000
_READS_THE_CLOCK = re.compile(rb"\.(today|now|utcnow|localtime|gmtime)\(")
_WARNINGS_FAIL = re.compile(rb"filterwarnings.*\berror\b|-W\W*error\b", re.DOTALL)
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
    survey, calls = bench.explore(), plain_calls(given)
    _require_some(len(survey.tests) + len(calls), tests or [reference])
    exercise = NewExercise(
        name, sandbox, _reference_files(given, survey, bench), _first_settings(given, survey, bench)
    )

    # The exact tests become cases, and the others are kept whole.
    exact = exact_tests(given, [] if _warnings_fail(survey) else survey.passing) + calls
    made = exact_cases(exact, survey.passing, exercise)
    kept = keep(without_a_case(survey.passing, made), survey, bench)
    if kept.broken and made:  # they may need what those tests left behind
        made = [each for each in made if each.test not in survey.passing]
        kept = keep(survey.passing, survey, bench)
    failing = [test for test in survey.tests if test.state != "passed"]
    failing += without_a_case([each.test for each in calls], made)
    left_out = [cannot_run(test) for test in [*failing, *kept.broken]]

    loose = loosely_tested(given, kept.tests)
    samples = [] if exact else sample_calls(given, kept.tests, loose, exercise)
    cases = arranged(given, [*made, *kept_cases(kept, samples)], loose)
    if not any(case.tier != "private" for case in cases):
        raise InputError(*left_out, Problem(None, _ALL_PRIVATE if cases else _NONE_RUNS))
    exercise.settings |= ({"loosely_tested": loose} if loose else {}) | kept.settings

    # What the learner is given.
    stubs = interfaces(given, survey.tests)
    starters = {path: starter_text(own, lang) for path, own in stubs.items()}
    doctests = [given.tests[test.path] for test in kept.tests if test.path in given.described]
    examples = [*shown_examples(cases, exercise, lang), *(t.partition("\n\n")[2] for t in doctests)]
    lesson = lesson_text(name, given.module, stubs[given.main], examples, lang)

    files = exercise.all_files() | _test_files(kept, bench, exercise.files) | _case_files(cases)
    files |= _solution_files("starter", starters, bench) | {f"lesson.{lang}.md": lesson.encode()}
    doubts = [d for path, tree in given.trees.items() for d in swallowed_checks(path, tree)]
    doubts += [in_the_site(kept.public)] if kept.private and kept.public else []
    return Converted(files, cases, len(made), len(kept.tests), left_out, doubts)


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


def _warnings_fail(survey: Survey) -> bool:
    """pytest's settings can make an error of a warning, which a case would let pass."""
    return any(_WARNINGS_FAIL.search(survey.files.get(name, b"")) for name in SETTINGS_FILES)


def _first_settings(given: Given, survey: Survey, bench: Workbench) -> dict[str, object]:
    settings: dict[str, object] = {"format": FORMAT, "publish_answer": False}
    if (main := bench.from_top(given.main)) != DEFAULT_MAIN:
        settings["main"] = main
    if bench.inner != ".":
        settings["tests_run_in"] = bench.inner
    code = [data for path, data in survey.files.items() if path.endswith(".py")]
    code += [module.source.encode() for module in given.modules.values()]
    if any(map(_READS_THE_CLOCK.search, code)):
        settings["today"] = datetime.date.today()
    return settings


def _reference_files(given: Given, survey: Survey, bench: Workbench) -> dict[str, bytes]:
    """With the files that it reads or is given, unless some of those may be a private test's."""
    files = {}
    if not any(test.private for test in survey.tests):
        read = {p: data for p, data in survey.files.items() if p in survey.read_by_solution}
        given_to_it = bench.copies(survey) | read
        files = {f"files/{bench.from_top(path)}": data for path, data in given_to_it.items()}
    sources = {path: module.source for path, module in given.modules.items()}
    return files | _solution_files("reference", sources, bench)


def _solution_files(role: str, texts: Mapping[str, str], bench: Workbench) -> dict[str, bytes]:
    return {
        f"{role}/{bench.from_top(path)}" if len(texts) > 1 else f"{role}.py": text.encode()
        for path, text in texts.items()
    }


def _test_files(kept: Kept, bench: Workbench, others: Mapping[str, bytes]) -> dict[str, bytes]:
    return {
        f"{folder}/{bench.from_top(path)}": data
        for folder, files in ((TESTS, kept.public), (PRIVATE_TESTS, kept.private))
        for path, data in files.items()
        if f"files/{bench.from_top(path)}" not in others
    }


def _case_files(cases: Sequence[Case]) -> dict[str, bytes]:
    by_tier = {tier: [case for case in cases if case.tier == tier] for tier in TIERS}
    return {text_path(tier): cases_text(own).encode() for tier, own in by_tier.items() if own}
