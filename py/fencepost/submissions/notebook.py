"""Reads the cells of a Jupyter or Colab notebook. What they mean is left to the sandbox."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from textwrap import dedent
from typing import Any

from ..problems import InputError
from .tree import MEGABYTE

_WRITES = re.compile(r"\s*%%(?:writefile|file) +(?P<append>(?:-a|--append) +)?(?P<path>.+)\n?")


@dataclass(frozen=True, eq=False)
class Cell:
    source: str
    heading: str
    """The last heading above it."""

    @property
    def code(self) -> str:
        """Near enough to what Jupyter runs to tell what the cell is about."""
        return "" if _WRITES.match(self.source) else dedent(self.source)


def read_cells(text: str, limit: int) -> list[Cell]:
    """Raises InputError, also for more than `limit` characters of code."""
    try:
        stored = [(cell["cell_type"], _source(cell)) for cell in json.loads(text)["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise InputError.of(
            "It is not a notebook of format 4. Download it again as .ipynb, or as .py.",
            "형식 4의 노트북이 아닙니다. .ipynb나 .py로 다시 내려받으세요.",
        ) from None
    if sum(len(source) for kind, source in stored if kind == "code") > limit:
        size = f"{limit // MEGABYTE} MB"
        raise InputError.of(
            f"Its code is larger than the limit of {size}.", f"코드가 {size} 한도보다 큽니다."
        )
    cells: list[Cell] = []
    heading = ""
    for kind, source in stored:
        if kind == "markdown":
            heading = " ".join(re.findall(r"^#+ *(.*)", source, re.M)) or heading
        elif kind == "code" and source.strip():
            cells.append(Cell(source, heading))
    return cells


def as_one_text(cells: Sequence[Cell]) -> str:
    return "# Notebook\n" + "".join(_labelled(cells))


def first_lines(cells: Sequence[Cell]) -> tuple[int, ...]:
    """The line of `as_one_text` that holds each cell's label."""
    return tuple(accumulate((text.count("\n") for text in _labelled(cells)[:-1]), initial=2))


def written_files(cells: Sequence[Cell]) -> dict[str, str]:
    """The Python files that `%%writefile` cells leave, by path."""
    files: dict[str, str] = {}
    for cell in cells:
        if magic := _WRITES.match(cell.source):
            path = re.sub(r"^(/.*/|(\.\.?/)+)", "", magic["path"].strip(" \"'"))
            before = files.get(path, "") if magic["append"] else ""
            files[path] = before + cell.source[magic.end() :].removesuffix("\n") + "\n"
    return {path: text for path, text in files.items() if path.endswith(".py")}


def _labelled(cells: Sequence[Cell]) -> list[str]:
    return [f"# In[{n}]\n{cell.source.rstrip()}\n\n" for n, cell in enumerate(cells, 1)]


def _source(cell: Any) -> str:
    source = "".join(cell.get("source", "")).encode(errors="replace").decode()
    return source.replace("\r\n", "\n").replace("\r", "\n")
