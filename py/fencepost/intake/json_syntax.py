"""JSON text into values that still hold what `json.loads` would hide or round."""

from __future__ import annotations

import json
import re

from ..problems import InputError, Problem
from ..text import Text
from .document import Document, Numeral, object_of
from .json_positions import JsonPositions
from .limits import (
    MAX_CONTAINERS,
    MAX_DEPTH,
    MAX_ROWS,
    TOO_DEEP,
    TOO_MANY_CONTAINERS,
    require_readable,
    require_rows,
)
from .place import text_place


class PythonNotJson(InputError):
    """The JSON goes wrong at something that only Python writes, such as a single quote."""


_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_COMMA = ord(",")
_ONLY_PYTHON = re.compile(r"['(*]|True|False|None|dict\(")
_CURLY_AS_A_QUOTE = re.compile(r"(?:^|[:,\[{])\s*[“”„‘’]|[“”„‘’]\s*(?:[:,\]}]|$)")
_CURLY_ADVICE = Text(
    'Curly quotes are not JSON. Replace all of them with straight double quotes (").',
    '둥근 따옴표는 JSON에서 쓸 수 없습니다. 모두 곧은 큰따옴표(")로 바꾸세요.',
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


def load(text: str) -> Document:
    require_readable(text)
    # JSON has no raw CR inside a string, so this changes nothing but the count of lines.
    text = text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    _require_modest(text)
    try:
        value = json.loads(
            text, object_pairs_hook=object_of, parse_float=Numeral, parse_constant=Numeral
        )
    except json.JSONDecodeError as error:
        kind = PythonNotJson if _ONLY_PYTHON.match(text, error.pos) else InputError
        raise kind(_syntax(error)) from None
    return Document(value, JsonPositions(text))


def _structure(text: str) -> bytes:
    """The brackets and commas that stand outside strings."""
    unescaped = text.replace("\\\\", "").replace('\\"', "").encode("ascii", "ignore")
    marks = unescaped.translate(None, _NOT_STRUCTURE).replace(b'""', b"")
    if marks.count(b",") < MAX_ROWS:  # no list can be too long
        marks = marks.replace(b",", b"")
    return re.sub(rb'"[^"]*"?', b"", marks)


def _require_modest(text: str) -> None:
    """Before parsing, which takes many times the memory, and whose recursion would end Pyodide."""
    outer: list[int] = []
    items = containers = 0
    for mark in _structure(text):
        if mark == _COMMA:
            items += 1
            require_rows(items)
        elif mark in b"[{":
            outer.append(items)
            items, containers = 1, containers + 1
            if len(outer) > MAX_DEPTH or containers > MAX_CONTAINERS:
                excess = TOO_DEEP if len(outer) > MAX_DEPTH else TOO_MANY_CONTAINERS
                raise InputError(Problem(None, excess))
        elif outer:
            items = outer.pop()


def _syntax(error: json.JSONDecodeError) -> Problem:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if before.endswith(",") and rest.startswith(("]", "}")):
        rest = f",{rest}"
    advice = next(Text(en, ko) for pattern, en, ko in _ADVICE if re.match(pattern, rest))
    if _CURLY_AS_A_QUOTE.search(error.doc.split("\n", error.lineno)[error.lineno - 1]):
        advice = _CURLY_ADVICE
    elif error.msg == "Extra data" and rest.startswith("{"):
        advice = Text(
            "A second value starts here. Put the values in one list, [ … ], with commas between.",
            "여기서 두 번째 값이 시작됩니다. 값들을 쉼표로 이어 리스트 [ … ] 하나에 넣으세요.",
        )
    opening = Text("This is not valid JSON.", "올바른 JSON이 아닙니다.")
    return Problem(text_place(error.lineno, error.colno), Text.join([opening, advice]))
