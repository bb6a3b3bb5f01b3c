"""Reads the case that `case add` is given as Python, or as a download from the page."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from textwrap import dedent
from typing import Any

from ..exercise.case_file import DEFAULT_CONCEPT
from ..exercise.case_text import read_case_text
from ..exercise.fields import Fields
from ..intake.json_text import parse
from ..intake.python_case import imports_a_module
from ..intake.python_syntax import load_python
from ..intake.read import read
from ..model.exercise import Exercise
from ..model.snippet import RUN_PROGRAM, RUN_TEST, Snippet, parse_snippet
from ..problems import InputError, Problem, raise_any

About = dict[str, Any]
"""What is said of a case beside its input: its name, tier, concept and stated result."""

_ABOUT_A_CASE = ("format", "exercise", "name", "tier", "concept", "expected", "raises")
_PROMPT = re.compile(r"^\s*>>> ", re.MULTILINE)


def split_case_file(exercise: Exercise, text: str) -> tuple[str, About]:
    """The data or the code, and what a JSON file says about the case beside it."""
    document = None
    with suppress(InputError):  # the intake reads it as CSV, or says what is wrong
        document = parse(text)
    if not isinstance(document, dict):
        return text, {}
    keys = [key for key in _ABOUT_A_CASE if key in document and key not in exercise.parameters]
    about = {key: document.pop(key) for key in keys}
    if set(document) == {"args"} and exercise.parameters != ("args",):
        return json.dumps(document["args"]), about
    if set(document) == {"code"} and is_python(exercise, str(document["code"])):
        return str(document["code"]), about
    return json.dumps(document) if about else text, about


def is_python(exercise: Exercise, text: str) -> bool:
    """Whether it calls what the learner writes. The intake reads any other text as data."""
    names = "|".join([*exercise.subjects, *exercise.definitions, RUN_PROGRAM, RUN_TEST])
    calls_one = re.search(rf"(?m)^[^\"'\n]*\b({names})\(", text)
    return bool(_PROMPT.search(text) or calls_one or imports_a_module(exercise, text))


def python_case(exercise: Exercise, text: str) -> tuple[Snippet, About]:
    """From plain lines, or from one case as the text files have it."""
    snippet, about = _from_prompts(text) if _PROMPT.search(text) else _from_lines(text)
    # One call is read as data, so that its arguments may be spelt out or named in any way.
    data = read(exercise, snippet.code, {}).snippet if _is_data(exercise, snippet) else snippet
    if data.args is None:
        return snippet, about
    return data, about | ({"output": about["output"][-1:]} if "output" in about else {})


def _is_data(exercise: Exercise, snippet: Snippet) -> bool:
    *above, last = snippet.lines
    is_one_call = last.is_expression and not any(line.is_expression for line in above)
    if not (is_one_call and exercise.function and last.subject == exercise.function):
        return False
    try:
        load_python(snippet.code, exercise.function, exercise.parameters)
    except InputError:  # it computes its arguments, so it stays Python
        return False
    return True


def _from_lines(text: str) -> tuple[Snippet, About]:
    try:
        snippet = parse_snippet(dedent(text).strip())
    except SyntaxError as error:
        raise InputError.of(
            f"The case is not valid Python: {error.msg}.", f"케이스의 문법을 고치세요: {error.msg}."
        ) from None
    statements = ast.parse(snippet.code).body
    if not any(isinstance(statement, ast.Assert) for statement in statements):
        return snippet, {}
    code, outputs = zip(*map(_stating, statements), strict=True)
    return parse_snippet("\n".join(code)), {"output": list(outputs)}


def stated_output(snippet: Snippet, about: Mapping[str, Any]) -> list[str | None]:
    """`expected` and `raises` are about the last line."""
    outputs = list(about.get("output") or [None] * len(snippet.lines))
    if "raises" in about:
        outputs[-1] = f"Traceback (most recent call last):\n{about['raises']}"
    elif "expected" in about:
        outputs[-1] = repr(about["expected"])
    return outputs


def _stating(statement: ast.stmt) -> tuple[str, str | None]:
    match statement:
        case ast.Assert(test=ast.Compare(left=left, ops=[ast.Eq()], comparators=[right])):
            with suppress(ValueError, TypeError):
                return ast.unparse(left), repr(ast.literal_eval(right))
    if isinstance(statement, ast.Assert):
        return f"bool({ast.unparse(statement.test)})", "True"
    return ast.unparse(statement), None


def _from_prompts(text: str) -> tuple[Snippet, About]:
    problems: list[Problem] = []
    cases = read_case_text(text.replace("\r\n", "\n"), "hidden", Fields({}, "case add", problems))
    raise_any(problems)
    if len(cases) != 1:
        raise InputError.of(
            f"Give one case, not {len(cases)}. A blank line ends a case.",
            f"케이스가 {len(cases)}개입니다. 하나만 주세요. 빈 줄은 케이스의 끝을 뜻합니다.",
        )
    case = cases[0]
    about: About = dict(case.authors_results) if any(case.authors_results["output"]) else {}
    about |= {"name": case.name} if case.name != "hidden 1" else {}
    about |= {"concept": case.concept} if case.concept != DEFAULT_CONCEPT else {}
    return case.snippet, about
