"""From a solution and its tests to an exercise's files, with an account of every test."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ...exercise.case_file import DEFAULT_CONCEPT
from ...exercise.case_text import case_text, cases_text
from ...exercise.fields import FORMAT
from ...judge.authors_results import transcript
from ...judge.trial import Probe
from ...model.exercise import Case
from ...model.snippet import RUN_PROGRAM
from ...problems import InputError, Problem
from ...sandbox.host import Sandbox
from ...text import Lang, Text
from .arrange import attributes_in, choose_examples, is_short, subject_of
from .drafts import Draft, Reader
from .lesson import lesson_text
from .library import Library
from .lines import TRACEBACK, Line
from .solution import Solution, read_solution, split_off_tests
from .starter import interface, starter_text
from .syntax import literal, used
from .trial import Calculator, as_case, helpers_text, outside_names, try_on_reference

MAX_CASES = 2_000
_IN_ONE_RUN = "several tests in one run"


@dataclass(frozen=True)
class Converted:
    files: dict[str, str]
    cases: list[Case]
    left_out: list[Problem]
    changed: list[Problem]
    """Tests that came over, but do not check quite what they did."""


def convert(
    name: str, reference: Path, tests: Sequence[Path], lang: Lang, sandbox: Sandbox
) -> Converted:
    solution, own_tests = split_off_tests(read_solution(reference))
    library = Library(solution.names)
    reader = Reader(solution, library, Calculator(library, sandbox).evaluate)
    drafts: list[Draft] = []
    for path in tests or [reference]:
        own = path.samefile(reference)
        drafts += reader.drafts(reference, own_tests) if own else reader.drafts(path)
    _require_some(drafts, tests or [reference])
    for draft in drafts:
        subject = subject_of(draft, solution, library) if draft.forms else DEFAULT_CONCEPT
        draft.name = draft.name or (subject if subject != DEFAULT_CONCEPT else "test")
        draft.forms += [draft.loose_form] if draft.loose_form else []
    distinct = _without_repeats(drafts)
    _name_apart(distinct)
    joined = list(_in_one_run(distinct, solution, library))
    files = {"reference.py": solution.source}
    if solution.prints and not any(draft.is_transcript for draft in drafts):
        note = "# The tests did not compare everything that a function prints."
        files["exercise.toml"] = f"format = {FORMAT}\n{note}\nprints = false\n"
    probes = try_on_reference(distinct + joined, library, name, files, sandbox)
    left_out = [Problem(_label(d), d.reason) for d in distinct if d.reason and not d.forms]
    kept = [draft for draft in distinct if draft.forms]
    if not kept:
        nothing = Text("No test could be carried over.", "옮길 수 있는 테스트가 하나도 없습니다.")
        raise InputError(*left_out, Problem(None, nothing))
    examples = choose_examples(kept, [subject_of(d, solution, library) for d in kept], solution)
    kept += [draft for draft in joined if draft.forms]
    cases = [
        replace(
            _with_results(as_case(draft, library), probes[draft.name], draft),
            concept=subject_of(draft, solution, library),
            tier="example" if draft.name in examples else "hidden",
        )
        for draft in kept
    ]
    for tier in {case.tier for case in cases}:
        files[f"cases/{tier}.txt"] = cases_text([case for case in cases if case.tier == tier])
    if helpers := helpers_text(kept, library):
        files["helpers.py"] = helpers
    stubs = _stubs(kept, solution, library)
    shown = [case_text(case).partition("\n")[2] for case in cases if case.tier == "example"]
    files["starter.py"] = starter_text(stubs, lang)
    files[f"lesson.{lang}.md"] = lesson_text(name, solution, stubs, shown, lang)
    return Converted(files, cases, left_out, list(_changes(kept)))


def _require_some(drafts: list[Draft], tests: Sequence[Path]) -> None:
    place = ", ".join(map(str, tests))
    if not drafts:
        raise InputError.of(
            "No test was found. With --tests, give doctests (`>>> `), `assert` lines, plain calls, or a file for unittest or pytest.",
            "테스트를 찾지 못했습니다. --tests에 doctest(`>>> `), `assert` 줄, 단순한 호출, unittest나 pytest 파일 중 하나를 지정하세요.",
            place=place,
        )
    if len(drafts) > MAX_CASES:
        raise InputError.of(
            f"These tests make {len(drafts)} cases. The limit is {MAX_CASES}.",
            f"케이스가 {len(drafts)}개가 됩니다. 최대 {MAX_CASES}개까지 옮길 수 있습니다.",
            place=place,
        )


def _name_apart(drafts: list[Draft]) -> None:
    taken: set[str] = set()
    uses = Counter[str]()
    for draft in drafts:
        name = draft.name = " ".join(draft.name.replace(":", " ").split())
        while draft.name in taken:
            uses[name] += 1
            draft.name = f"{name} ({uses[name] + 1})"
        taken.add(draft.name)


def _without_repeats(drafts: list[Draft]) -> list[Draft]:
    distinct: dict[object, Draft] = {}
    for draft in drafts:
        lines = tuple((line.code, line.output) for form in draft.forms[:1] for line in form)
        distinct.setdefault(lines or id(draft), draft)
        if draft.forms and not lines:
            draft.forms, draft.reason = [], Text("It is empty.", "내용이 없습니다.")
    return list(distinct.values())


def _in_one_run(drafts: list[Draft], solution: Solution, library: Library) -> Iterator[Draft]:
    """Tests share one run of the learner's file, and so catch a list that is kept between calls.

    Cases do not, so this one stands in for that.
    """
    groups: dict[str, list[Draft]] = {}
    for draft in drafts:
        lines = draft.forms[0] if draft.forms else []
        reach = library.reach(*(line.statement for line in lines))
        stated = any(line.output for line in lines) and TRACEBACK not in lines[-1].output
        if stated and is_short(lines) and RUN_PROGRAM not in reach:
            groups.setdefault(subject_of(draft, solution, library), []).append(draft)
    for subject, group in groups.items():
        if group[1:]:
            parts = group[:4][-3:]  # the first test is often of an empty input
            forms = [[line for part in parts for line in part.forms[at]] for at in (0, -1)]
            name = f"{_IN_ONE_RUN} ({subject})" if len(groups) > 1 else _IN_ONE_RUN
            yield Draft("", "", name, forms, is_transcript=parts[0].is_transcript)


def _with_results(case: Case, probe: Probe, draft: Draft) -> Case:
    """Where a plain call stated nothing, what the reference gives, so that the file shows it."""
    if not (draft.is_transcript or draft.forms[0] is draft.loose_form):
        return case
    outputs = [
        stated or (None if outcome.raised else transcript(outcome) or None)
        for stated, outcome in zip(case.stated["output"], probe.observation, strict=True)
    ]
    return replace(case, stated={"output": outputs})


def _stubs(drafts: list[Draft], solution: Solution, library: Library) -> list[ast.stmt]:
    names = set[str]().union(*(outside_names(draft.forms[0]) for draft in drafts))
    lines = [line for draft in drafts for line in draft.forms[0]]
    helpers = library.needed(names)
    names |= used(*helpers)
    names |= {
        line.output.split("\n")[-1].partition(":")[0] for line in lines if TRACEBACK in line.output
    }
    attributes = attributes_in(*(line.statement for line in lines), *helpers)
    names |= attributes if "module_of" in names else set()
    return interface(solution, names & solution.names, attributes)


def _label(draft: Draft) -> Text:
    return Text.same(f"{draft.place} {draft.test}".strip())


def _changes(drafts: list[Draft]) -> Iterator[Problem]:
    tests = [draft for draft in drafts if draft.place]
    kinds = {
        Text(
            "These asked for exactly one class of exception. A subclass of it now passes too",
            "정확히 그 예외 클래스만 인정하던 테스트입니다. 이제는 하위 클래스도 통과합니다",
        ): [d for d in tests if any(line.demands_exact_class for line in d.forms[0])],
        Text(
            "These compared floats exactly. They are now compared to nine digits",
            "실수를 정확히 비교하던 테스트입니다. 이제는 유효숫자 아홉 자리까지 비교합니다",
        ): [d for d in tests if any(map(_compares_floats, d.forms[0]))],
        Text(
            "These expected other output than the reference gives without its prompts. They now expect the reference's",
            "입력 안내 문구를 뺀 기준 풀이의 출력과 기대값이 다른 테스트입니다. 이제는 기준 풀이의 출력을 기대합니다",
        ): [d for d in tests if d.forms[0] is d.loose_form],
        Text(
            "These had weights, which were not kept. Concepts in exercise.toml can have weights",
            "배점은 옮기지 않았습니다. 배점은 exercise.toml의 개념에 줄 수 있습니다",
        ): [d for d in tests if d.has_weight],
    }
    for change, found in kinds.items():
        if found:
            names = ", ".join(dict.fromkeys(draft.test or draft.place for draft in found))
            yield Problem(change, Text.same(names))


def _compares_floats(line: Line) -> bool:
    node = None if line.code.startswith("round(") else literal(line.output)
    parts = ast.walk(node) if node else ()
    return any(isinstance(part, ast.Constant) and type(part.value) is float for part in parts)
