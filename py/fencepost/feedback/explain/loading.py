"""Explains what went wrong before any case ran: missing names, and lines outside the functions."""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import get_close_matches

from ...blocks import at_line
from ...judge.session import Session
from ...model.observation import Skipped
from ...model.report import Finding
from ...text import Text
from .error import explain_error, source_line


def why_unloaded(session: Session) -> list[Finding]:
    loaded = session.loaded
    failures = [loaded.outcome] if loaded.failed else [p.outcome for p in _own_faults(session)]
    findings = [explain_error(session.solution, outcome) for outcome in failures[:1]]
    if loaded.names or not findings:
        missing = missing_name(session, session.oracle.exercise.subjects[0])
        if not (findings and missing.traceback == findings[0].traceback):
            findings.append(missing)
    return findings


def load_notes(session: Session) -> Iterator[Finding]:
    """For a file that was graded."""
    if session.as_program:
        function = session.oracle.exercise.function
        message = Text(
            f"The file has no `{function}` function, so it was graded as a program, by the line that it prints.",
            f"`{function}` 함수가 없어서 프로그램으로 보고, 출력한 줄로 채점했습니다.",
        )
        yield Finding("program", message)
        return
    unsaid = [part for part in _own_faults(session) if session.missing.isdisjoint(part.binds)]
    for part in unsaid[:1]:
        finding = explain_error(session.solution, part.outcome)
        preface = Text(
            "The code outside your function failed, and the function was graded all the same.",
            "함수 밖의 코드에서 오류가 났지만 함수는 그대로 채점했습니다.",
        )
        yield replace(finding, kind="while-loading", message=Text.join([preface, finding.message]))


def signature_of(session: Session, name: str) -> str:
    """The first line of the reference's function `name`, or of its method `Class.name`."""
    body = ast.parse(session.oracle.exercise.sources["reference"]).body
    owner, _, name = name.rpartition(".")
    if owner:
        body = [n for c in body if isinstance(c, ast.ClassDef) and c.name == owner for n in c.body]
    for node in body:
        if isinstance(node, ast.FunctionDef) and node.name == name:
            for parameter in (each for each in ast.walk(node.args) if isinstance(each, ast.arg)):
                parameter.annotation = None
            return f"def {name}({ast.unparse(node.args)}):"
    return ""


def missing_name(session: Session, wanted: str) -> Finding:
    if failed := needed_line(session, wanted):
        undefined = Text(
            f"So `{wanted}` is not defined.", f"그래서 `{wanted}` 이름이 정의되지 않았습니다."
        )
        return replace(failed, kind="no-function", message=Text.join([failed.message, undefined]))
    others = [name for name in session.loaded.names if name not in session.loaded.found]
    by_lower = {name.lower(): name for name in others}
    if close := get_close_matches(wanted.lower(), by_lower, n=1):
        message = Text(
            f"Found `{by_lower[close[0]]}`, but expected `{wanted}`. Rename it: the name must match letter for letter.",
            f"`{by_lower[close[0]]}`은(는) 있지만 필요한 이름은 `{wanted}`입니다. 대소문자까지 똑같이 이름을 고치세요.",
        )
        return Finding("misnamed", message)
    if signature := signature_of(session, wanted):
        message = Text(
            f"There is no function `{wanted}`. Define it at the left margin: `{signature}`",
            f"`{wanted}` 함수가 없습니다. 들여쓰기 없이 이렇게 정의하세요: `{signature}`",
        )
    else:
        message = Text(
            f"`{wanted}` is not defined. Define it at the left margin.",
            f"`{wanted}`이(가) 정의되어 있지 않습니다. 들여쓰기 없이 정의하세요.",
        )
    listed = ", ".join(f"`{name}`" for name in others)
    found = Text(f"Found: {listed}.", f"찾은 이름: {listed}.") if others else None
    return Finding("no-function", Text.join([message, found]))


def not_done_yet(session: Session) -> Finding:
    """For a file with some of the names that are set."""
    first, *rest = (name for name in session.oracle.exercise.subjects if name in session.missing)
    listed = ", ".join(f"`{name}`" for name in rest)
    also = Text(f"Also missing: {listed}.", f"이것도 없습니다: {listed}.") if rest else None
    finding = missing_name(session, first)
    return replace(finding, message=Text.join([finding.message, also], " — "))


def needed_line(session: Session, name: str) -> Finding | None:
    """Why `name` has no value, if the line that sets it failed."""
    part = next((part for part in session.loaded.skipped if name in part.binds), None)
    if part is None:
        return None
    if not part.keyboard:
        return explain_error(session.solution, part.outcome)
    line, _, file = part.outcome.frames[0] if part.outcome.frames else (None, "", "")
    message = Text(
        f"Your function needs `{name}`, which is set from the keyboard outside it. Nobody types while it is graded: use the function's parameters.",
        f"함수가 쓰는 `{name}` 값을 함수 밖에서 키보드로 입력받습니다. 채점할 때는 입력할 사람이 없으니 함수의 매개변수를 쓰세요.",
    )
    return Finding("input", message, line, file=session.solution.name_of(file))


def forbidden(session: Session, uses: Sequence[tuple[int, str, str]]) -> Finding:
    line, name, file = uses[0]
    message = Text(
        f"This exercise is to be solved without `{name}`.",
        f"이 문제는 `{name}` 없이 풀어야 합니다.",
    )
    text, path = session.solution.text_of(file), session.solution.name_of(file)
    lines = sorted({number for number, _, place in uses if place == file})
    quoted = (f"line {n}\n    {source_line(text, n).strip()[:200]}" for n in lines)
    return Finding("forbidden", at_line(message, line, path), line, "\n".join(quoted), path)


def _own_faults(session: Session) -> list[Skipped]:
    """Nobody types while a file loads, so what fails from the first keyboard line on is no fault."""
    skipped = session.loaded.skipped
    typing = next((index for index, part in enumerate(skipped) if part.keyboard), len(skipped))
    return list(skipped[:typing])
