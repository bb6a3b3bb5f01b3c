"""Tells JSON, Python and a table apart by how the text starts."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Collection, Sequence
from contextlib import suppress

from ..problems import InputError
from .document import Document
from .json_syntax import PythonNotJson, load
from .place import line_place
from .rows import whole_header, with_plain_line_ends

_COMMENTS = r"\s*(?:(?:/[/*]|#).*\n\s*){0,5}"
# A bracket alone is not enough: a title above a header may well be "[Week 3] agent run".
# A comment in front does not make it a table, though JSON will refuse the comment.
_JSON_START = re.compile(_COMMENTS + r"(?:\{|\[\s*(?:[\[\]{\"']|dict\(|\Z))")
_KEY_WITHOUT_BRACE = re.compile(r"""\s*(["'])\w+\1\s*:\s*[-\[{"'\dtfnTFN]""")
_PYTHON_START = re.compile(
    r"\s*(?:#.*\n\s*)*(?:>>>|(?:assert|import) |from \S+ import |(?!sep=)[^\W\d][\w.]*(?:\(| *(?::[^=\n]*)?=))"
)
_CODE_FENCE = re.compile(r"(\s*)```[\w ]*(?=[\r\n])")
# As feedback/outline.py labels the parts of a verdict.
_INPUT_LABEL = re.compile(r"(?m)^[ \t]*(?:Input|입력):?(?=\s+[^\W\d][\w.]*(?:\(| = ))[ \t]*")
_RESULT_LABEL = re.compile(
    r"(?m)^[ \t]*(?:Expected|기대값|The results below|아래는 마지막)(?:[:\s]|$)"
)
_LABEL_WITHIN = 500
_TOP = 2**16


def unwrapped(text: str) -> str:
    """Without a byte-order mark, or the code fence that a chat puts around data. Lines stay put."""
    text = text.lstrip("\ufeff")
    fence = _CODE_FENCE.match(text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def without_labels(text: str, columns: Collection[str]) -> str:
    """The input alone, if it was copied from a verdict with the words around it. Lines stay put."""
    label = _INPUT_LABEL.search(text, 0, _LABEL_WITHIN)
    if not label or is_json(text) or _PYTHON_START.match(text):
        return text
    if columns and _has_header_outside_strings(text, columns):
        return text
    code = _RESULT_LABEL.split(text[label.end() :], maxsplit=1)[0]
    first, line_end, rest = code.partition("\n")
    return "\n" * text.count("\n", 0, label.start()) + first + line_end + textwrap.dedent(rest)


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text) or _KEY_WITHOUT_BRACE.match(text))


def is_table(text: str, columns: Collection[str]) -> bool:
    """A title may look like Python, as "n = 5" does. A header outside a string settles it."""
    if is_json(text):
        return False
    return not _PYTHON_START.match(text) or _has_header_outside_strings(text, columns)


def _has_header_outside_strings(text: str, columns: Collection[str]) -> bool:
    top = with_plain_line_ends(text[:_TOP])
    header = whole_header(top, columns)
    if header is None:
        return False
    line = top[header.start :].partition("\n")[0]
    return "'" not in line and not re.search("\"\"\"|'''", top[: header.start] + line)


def load_document(text: str, function: str = "", parameters: Sequence[str] = ()) -> Document:
    """What starts as JSON is held to JSON's rules, unless it has Python's quotes or words."""
    if key := _KEY_WITHOUT_BRACE.match(text):
        raise InputError.of(
            "This JSON lacks its opening brace. Put { before it, and } at the end.",
            "JSON의 여는 중괄호가 빠졌습니다. 맨 앞에 {, 맨 끝에 } 기호가 있어야 합니다.",
            place=line_place(text.count("\n", 0, key.start(1)) + 1),
        )
    if re.match(_COMMENTS + r"[\[{]", text):
        with suppress(PythonNotJson):
            return load(text)
    from .python_syntax import load_python

    return load_python(text, function, parameters)
