"""Tries drafts on the reference, and keeps for each the best form that the reference passes."""

from __future__ import annotations

import ast
import tempfile
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ...exercise.case_file import DEFAULT_CONCEPT
from ...exercise.case_text import cases_text
from ...exercise.load import load_exercise
from ...judge.display import cut
from ...judge.oracle import DERIVED_STEPS, Oracle
from ...judge.requests import run_request
from ...judge.trial import Probe
from ...judge.trusted import MAX_STEPS, Trusted
from ...model.exercise import Case, Exercise
from ...model.observation import Observation, read_observation
from ...model.snippet import Snippet, parse_snippet
from ...model.values import Output, decode
from ...problems import InputError
from ...runner.values import encode
from ...sandbox.host import Sandbox
from ...text import Text
from .drafts import Draft
from .library import Library
from .lines import TRACEBACK, Line
from .syntax import Import, bound, used, written


class Calculator:
    """Works out, in the sandbox, the values in a test that need no solution."""

    def __init__(self, library: Library, sandbox: Sandbox) -> None:
        self._library = library
        self._nothing = Exercise("", Text.same(""), "", (), {}, {}, (), ())
        self._trusted = Trusted(self._nothing, sandbox.runner())

    def evaluate(self, steps: list[ast.stmt], value: ast.expr) -> str | None:
        code = [self._library.source(used(*steps, value)), *map(written, steps)]
        snippet = parse_snippet("\n".join([*code, f"repr({ast.unparse(value)})"]))
        reply = self._trusted.replies("", [run_request(self._nothing, snippet, MAX_STEPS)])[0]
        outcomes = read_observation(reply)
        failed = any(outcome.raised or outcome.runaway for outcome in outcomes)
        return None if failed or type(outcomes[-1].result) is not str else outcomes[-1].result


def outside_names(lines: Sequence[Line]) -> set[str]:
    """Those that the lines use before they give them a value."""
    names: set[str] = set()
    known: set[str] = set()
    for line in lines:
        inner = bound(line.statement) if not isinstance(line.statement, ast.Assign) else set()
        names |= used(line.statement) - known - inner
        known |= bound(line.statement)
    return names


def as_case(draft: Draft, library: Library) -> Case:
    """It holds its own imports, so that helpers.py is only there when it is needed."""
    names = outside_names(draft.forms[0])
    imports = [
        n for n in library.needed(names) if isinstance(n, Import) and bound(n) & (names | {"*"})
    ]
    lines = [*map(Line, {ast.dump(node): node for node in imports}.values()), *draft.forms[0]]
    snippet = Snippet(tuple(parse_snippet(line.code).lines[0] for line in lines))
    outputs = [line.output or None for line in lines]
    return Case(draft.name, "hidden", DEFAULT_CONCEPT, snippet, {"output": outputs})


def helpers_text(drafts: Sequence[Draft], library: Library) -> str:
    names = set[str]().union(*(outside_names(draft.forms[0]) for draft in drafts))
    own = bound(*(node for node in library.needed(names) if not isinstance(node, Import)))
    return library.source(names & own) if own else ""


def try_on_reference(
    drafts: Sequence[Draft], library: Library, name: str, files: Mapping[str, str], sandbox: Sandbox
) -> dict[str, Probe]:
    """Drops the forms that fail. Gives what the reference does in each draft that is left."""
    while left := [draft for draft in drafts if draft.forms]:
        cases = [as_case(draft, library) for draft in left]
        more = {"cases/hidden.txt": cases_text(cases), "helpers.py": helpers_text(left, library)}
        exercise = _loaded(name, {**files, **more})
        probes: dict[str, Probe] = {}
        try:
            probes = {case.name: probe for case, probe in Oracle(exercise, sandbox.runner()).cases}
            reasons = {
                draft.name: reason
                for draft, case in zip(left, cases, strict=True)
                if (reason := _unnoticed_failure(draft, case, probes[case.name]))
            }
        except InputError as error:
            names = {exercise.place_of(case): case.name for case in exercise.cases}
            reasons = {names[p.place]: p.message for p in error.problems if p.place in names}
            if not reasons:
                raise
            reasons |= _exceptions([c for c in cases if c.name in reasons], exercise, sandbox)
        if not reasons:
            return probes
        for draft in left:
            if draft.name in reasons:
                _drop_form(draft, reasons[draft.name])
    return {}


def _drop_form(draft: Draft, reason: Text) -> None:
    failed = [(line.code, line.output) for line in draft.forms[0]]
    draft.reason = draft.reason or reason
    draft.forms = [f for f in draft.forms if [(line.code, line.output) for line in f] != failed]


def _loaded(name: str, files: Mapping[str, str]) -> Exercise:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, name)
        (folder / "cases").mkdir(parents=True)
        for path, text in ({"starter.py": "", "lesson.en.md": "-"} | dict(files)).items():
            (folder / path).write_bytes(text.encode())
        return load_exercise(folder)


def _exceptions(cases: Sequence[Case], exercise: Exercise, sandbox: Sandbox) -> dict[str, Text]:
    """The oracle's own advice on these is about files that the teacher has not seen yet."""
    requests = [run_request(exercise, case.snippet, DERIVED_STEPS) for case in cases]
    replies = Trusted(exercise, sandbox.runner()).replies(exercise.sources["reference"], requests)
    found = map(_unstated_exception, cases, map(read_observation, replies))
    return {case.name: reason for case, reason in zip(cases, found, strict=True) if reason}


def _unstated_exception(case: Case, observation: Observation) -> Text | None:
    for line, stated, outcome in zip(
        case.snippet.lines, case.stated["output"], observation, strict=False
    ):
        if outcome.raised and TRACEBACK not in (stated or ""):
            code = cut(" ".join(line.code.split()), 80)
            error = f"{outcome.raised[0]}: {outcome.message}".removesuffix(": ")
            return Text(
                f"With the reference, `{code}` raises {error}",
                f"기준 풀이로 `{code}` 줄을 실행하면 예외가 납니다: {error}",
            )
    return None


def _unnoticed_failure(draft: Draft, case: Case, probe: Probe) -> Text | None:
    """A case file may leave an exception unstated, and is lax about spaces. A test is neither."""
    if draft.is_transcript:
        return None
    for stated, outcome in zip(case.stated["output"], probe.observation, strict=True):
        if outcome.raised or not stated:
            continue
        with suppress(ValueError, SyntaxError, TypeError):
            wanted, got = decode(encode(ast.literal_eval(stated))), outcome.result
            got = got.text if type(got) is Output else got
            if wanted != got or replace(probe.rules, tuple_is_list=False).difference(got, wanted):
                return Text(
                    f"The test expects `{wanted!r:.400}`, but the reference gives `{got!r:.400}`.",
                    f"테스트의 기대값은 `{wanted!r:.400}`인데 기준 풀이의 결과는 `{got!r:.400}`입니다.",
                )
    return _unstated_exception(case, probe.observation)
