"""Tells JSON, Python and a table apart by how the text starts."""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence

from .document import Document
from .json_syntax import PythonNotJson, load
from .rows import whole_header, with_plain_line_ends

_COMMENTS = r"\s*(?:(?:/[/*]|#).*\n\s*){0,5}"
# A bracket alone is not enough: a title above a header may well be "[Week 3] agent run".
# A comment in front does not make it a table, though JSON will refuse the comment.
_JSON_START = re.compile(_COMMENTS + r"(?:\{|\[\s*(?:[\[\]{\"']|dict\(|\Z))")
_PYTHON_START = re.compile(
    r"\s*(?:#.*\n\s*)*(?:>>>|(?:assert|import) |from \S+ import |(?!sep=)[^\W\d][\w.]*(?:\(| *(?::[^=\n]*)?=))"
)
_CODE_FENCE = re.compile(r"(\s*)```[\w ]*(?=[\r\n])")
_TOP = 2**16


def unwrapped(text: str) -> str:
    """Without a byte-order mark, or the code fence that a chat puts around data. Lines stay put."""
    text = text.lstrip("\ufeff")
    fence = _CODE_FENCE.match(text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix("```") if fence else text


def is_json(text: str) -> bool:
    return bool(_JSON_START.match(text))


def is_table(text: str, columns: Collection[str]) -> bool:
    """A title may look like Python, as "n = 5" does. A header outside a string settles it."""
    if is_json(text):
        return False
    if not _PYTHON_START.match(text):
        return True
    top = with_plain_line_ends(text[:_TOP])
    header = whole_header(top, columns)
    if header is None:
        return False
    line = top[header.start :].partition("\n")[0]
    return "'" not in line and not re.search("\"\"\"|'''", top[: header.start] + line)


def load_document(text: str, function: str = "", parameters: Sequence[str] = ()) -> Document:
    """What starts as JSON is held to JSON's rules, unless it has Python's quotes or words."""
    if re.match(_COMMENTS + r"[\[{]", text):
        try:
            return load(text)
        except PythonNotJson:
            pass
    from .python_syntax import load_python

    return load_python(text, function, parameters)
