"""A Jupyter or Colab notebook as cells of plain Python."""

from __future__ import annotations

import ast
import json
import re
import warnings
from dataclasses import dataclass
from typing import Any

from .tree import MEGABYTE, Unreadable

_MAX_MAGICS = 50
"""In one cell. Finding each takes a parse."""
_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)\n?")
_RUNS_ITS_BODY = ("time", "timeit", "capture", "prun", "python", "python3")
_TIMED = re.compile(r"(\s*)%time\s+(.*)")
_MAGIC = re.compile(
    r"(\s*)([%!?].*|[\w, ]+=\s*[%!].*|[\w.]+\?\??\s*|(?:pip|conda|ls|cd|cat|mkdir)\s+[^=\s].*)"
)


@dataclass(frozen=True)
class Cell:
    number: int
    """Among the code cells, from 1."""
    code: str
    heading: str
    """The last heading above it."""
    writes: str = ""
    """The file that its `%%writefile` makes."""


def read_cells(text: str, limit: int) -> list[Cell]:
    """Raises Unreadable, also for more than `limit` characters of code."""
    try:
        stored = [(cell["cell_type"], _source(cell)) for cell in json.loads(text)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise Unreadable(
            "It is not a notebook of format 4. Download it again as .ipynb, or as .py.",
            "형식 4의 노트북이 아닙니다. .ipynb나 .py로 다시 내려받으세요.",
        ) from None
    if sum(len(source) for kind, source in stored if kind == "code") > limit:
        size = f"{limit // MEGABYTE} MB"
        raise Unreadable(
            f"Its code is larger than the limit of {size}.", f"코드가 {size} 한도보다 큽니다."
        )
    cells: list[Cell] = []
    heading = ""
    for kind, source in stored:
        if kind == "markdown":
            heading = " ".join(re.findall(r"^#+ *(.*)", source, re.M)) or heading
        elif kind == "code":
            cells.append(_cell(len(cells) + 1, source, heading))
    return cells


def parsed(code: str) -> ast.Module:
    """Raises SyntaxError, also for code too deep to parse."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            return ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError from error


def _source(cell: Any) -> str:
    source = "".join(cell.get("source", ""))
    return source.replace("\r\n", "\n").replace("\r", "\n")


def _cell(number: int, source: str, heading: str) -> Cell:
    writes = ""
    if magic := _CELL_MAGIC.match(source):
        if magic[1] in ("writefile", "file"):
            writes = magic[2].strip(" \"'").rpartition(" ")[2].rpartition("/")[2]
        is_python = writes.endswith(".py") or magic[1] in _RUNS_ITS_BODY
        source = source[magic.end() :] if is_python else ""
    return Cell(number, _without_magics(source), heading, writes)


def _without_magics(source: str) -> str:
    """Only a line that Python refuses is a magic: `% 2` may continue a sum, or lie in a string."""
    lines = source.split("\n")
    for _ in range(_MAX_MAGICS):
        try:
            parsed("\n".join(lines))
            break
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
        if timed := _TIMED.fullmatch(lines[at]):
            lines[at] = timed[1] + timed[2]
        elif magic := _MAGIC.fullmatch(lines[at]):
            lines[at] = f"{magic[1]}{'pass  ' if magic[1] else ''}# {magic[2]}"
        else:
            break
    return "\n".join(lines)
