"""JSON text into values that still hold what `json.loads` would hide or round."""

from __future__ import annotations

import json
import re
from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from ..problems import InputError, Problem
from ..text import Text
from .limits import MAX_DEPTH, MAX_PROBLEMS, require_readable


@dataclass(frozen=True)
class Numeral:
    """A number as written, when it is not a plain integer."""

    text: str


class Repeating(dict[str, Any]):
    """An object in which some keys occur twice."""

    repeated: list[str]


_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{}'))
_CURLY = "[“”„‘’]"
_CURLY_ADVICE = Text(
    'Curly quotes are not JSON. Replace them with straight double quotes (").',
    '둥근 따옴표는 JSON에서 쓸 수 없습니다. 곧은 큰따옴표(")로 바꾸세요.',
)
# Patterns for the text at a syntax error, since Python words its errors differently by version.
_ADVICE = (
    (
        r"\s*\Z",
        "It ends too early. Close every bracket and quote.",
        "중간에 끝났습니다. 괄호와 따옴표를 모두 닫으세요.",
    ),
    (
        r",\s*[\]}]",
        "Remove the comma before the closing bracket.",
        "닫는 괄호 앞의 쉼표를 지우세요.",
    ),
    (
        "'",
        'Use double quotes (") in place of single ones.',
        '작은따옴표 대신 큰따옴표(")를 쓰세요.',
    ),
    ("/[/*]|#", "Remove the comment.", "주석을 지우세요."),
    (
        "True|False|None",
        "Write true, false and null, not Python's True, False and None.",
        "파이썬의 True, False, None 대신 true, false, null을 쓰세요.",
    ),
    (r"\\", r"Write a backslash as \\.", r"역슬래시는 \\처럼 두 번 적으세요."),
    (
        r"[\x00-\x1f]",
        r"Close the string, or write a line break in it as \n and a tab as \t.",
        r"문자열을 닫으세요. 문자열 안의 줄바꿈은 \n, 탭은 \t로 적습니다.",
    ),
    (
        r"[\s\u200b\ufeff]",
        "Replace the special space here with an ordinary one.",
        "이 자리의 특수 공백을 보통 공백으로 바꾸세요.",
    ),
    (
        "",
        "Look for a missing or extra comma, colon, bracket or double quote near here.",
        "이 근처에서 쉼표, 콜론, 괄호, 큰따옴표가 빠졌거나 남는지 확인하세요.",
    ),
)


def load(text: str) -> Any:
    require_readable(text)
    # JSON has no raw CR inside a string, so this changes nothing but the count of lines.
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if _too_deep(text):  # checked first: recursion in C would end Pyodide for good
        raise InputError.of(
            f"The JSON is nested deeper than the limit of {MAX_DEPTH} levels. Flatten it.",
            f"JSON이 중첩 한도({MAX_DEPTH}단계)보다 깊습니다. 구조를 단순하게 바꾸세요.",
        )
    try:
        return json.loads(
            text,
            object_pairs_hook=_object,
            parse_float=Numeral,
            parse_constant=Numeral,
        )
    except json.JSONDecodeError as error:
        raise InputError(*(_curly_quotes(error) or [_syntax(error)])) from None


def _too_deep(text: str) -> bool:
    unescaped = text.replace("\\\\", "").replace('\\"', "").encode("ascii", "ignore")
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = re.sub(rb'"[^"]*"?', b"", marks)
    depths = accumulate(1 if mark in b"[{" else -1 for mark in brackets)
    return any(depth > MAX_DEPTH for depth in depths)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    plain = dict(pairs)
    if len(plain) == len(pairs):
        return plain
    marked = Repeating(plain)
    marked.repeated = [key for key, count in Counter(key for key, _ in pairs).items() if count > 1]
    return marked


def _place(line: int, column: int) -> Text:
    return Text(f"line {line}, column {column}", f"{line}행 {column}열")


def _curly_quotes(error: json.JSONDecodeError) -> list[Problem]:
    """One problem for each line with a curly quote that stands where a straight one should."""
    problems: list[Problem] = []
    lines = error.doc.split("\n")
    for number, line in enumerate(lines[error.lineno - 1 :], error.lineno):
        if len(problems) < MAX_PROBLEMS and re.search(_CURLY, line):
            blanked = re.sub(r'"(?:[^"\\]|\\.)*"?', lambda found: " " * len(found[0]), line)
            found = re.search(_CURLY, blanked)
            if not found and number == error.lineno:  # it may be what failed to close a string
                found = re.search(rf"{_CURLY}\s*(?:[:,\]}}]|$)", line)
            if found:
                problems.append(Problem(_place(number, found.start() + 1), _CURLY_ADVICE))
    return problems


def _syntax(error: json.JSONDecodeError) -> Problem:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("]", "}")):
        rest = f",{rest}"
    advice = next(Text(en, ko) for pattern, en, ko in _ADVICE if re.match(pattern, rest))
    if error.msg == "Extra data" and rest.startswith("{"):
        advice = Text(
            "A second value starts here. Put the values in one list, [ … ], with commas between.",
            "여기서 두 번째 값이 시작됩니다. 값들을 쉼표로 이어 리스트 [ … ] 하나에 넣으세요.",
        )
    opening = Text("This is not valid JSON.", "올바른 JSON이 아닙니다.")
    return Problem(_place(error.lineno, error.colno), Text.join([opening, advice]))
