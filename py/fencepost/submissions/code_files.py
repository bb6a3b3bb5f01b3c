"""Which files are code, and what they hold."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from ..decoding import decode, decode_source
from ..problems import InputError
from ..text import Text
from .model import NoGrade
from .notebook import Cell, as_one_text, read_cells
from .tree import MEGABYTE, Blocked, Node, UploadedFile, UploadedFolder, is_zip, opened, refuse

MAX_SOURCE = MEGABYTE
MAX_NOTEBOOK = 32 * MEGABYTE
"""With its outputs and pictures."""
MAX_FILES = 200
"""Code files of one learner."""
WORK_FILE = "fencepost-work.json"
"""The page puts it in a learner's download of all their work, beside `<id>.py` or `<id>/`."""
_IN_ANOTHER_FORM = re.compile(r".*\.((py|ipynb)\.\w+|pyw|7z|rar|egg|alz|tar|t?gz)", re.I)
_DEFINITION = re.compile(r"^(?:async[ \t]+)?(?:def|class)[ \t]+(\w+)", re.M)


@dataclass(frozen=True, eq=False)
class CodeFile:
    path: str
    place: str
    """Its path among the learner's own files, with a lone zip unpacked where it lies."""
    source: str | NoGrade
    cells: Sequence[Cell] = ()
    """If it is a notebook, whose `source` is all its code."""

    @property
    def name(self) -> str:
        return self.place.rpartition("/")[2]

    @property
    def is_empty(self) -> bool:
        return isinstance(self.source, NoGrade) and self.source.kind == "missing"

    @cached_property
    def text(self) -> str:
        """For the patterns that tell what it holds. Only the sandbox's Python parses it."""
        if self.cells:
            return "\n".join(cell.code for cell in self.cells)
        return self.source if isinstance(self.source, str) else ""

    def defines(self, names: Collection[str]) -> set[str]:
        return top_level_names(self.text).intersection(names)


def is_code(node: Node) -> bool:
    """Also what is meant as code but cannot be read, so that it is reported and not overlooked."""
    if isinstance(node, UploadedFile):
        return node.suffix in (".py", ".ipynb") or _IN_ANOTHER_FORM.fullmatch(node.name) is not None
    return isinstance(node, Blocked)


def definitions(source: str) -> set[str]:
    """Its top-level functions and classes. A pattern finds them in spite of a syntax error."""
    return set(_DEFINITION.findall(source))


def top_level_names(source: str) -> set[str]:
    """Its definitions, and the variables that it assigns at the left margin."""
    return definitions(source) | set(re.findall(r"^(\w+)[ \t]*=(?!=)", source, re.M))


def reads_input(source: str) -> bool:
    return re.search(r"\binput\s*\(|\bstdin\b", source) is not None


def placed(nodes: Sequence[Node], folder: str = "") -> Iterator[tuple[str, UploadedFile | Blocked]]:
    """Each file, after its `CodeFile.place`."""
    has_one_zip = sum(map(is_zip, nodes)) == 1
    for node in nodes:
        inside = opened(node)
        if isinstance(inside, UploadedFolder):
            below = folder if is_zip(node) and has_one_zip else f"{folder}{inside.name}/"
            yield from placed(inside.children, below)
        else:
            yield folder + inside.name, inside


def first_code(
    nodes: Sequence[Node], most: int = MAX_FILES
) -> list[tuple[str, UploadedFile | Blocked]]:
    """As `placed` gives them."""
    return list(islice(((place, file) for place, file in placed(nodes) if is_code(file)), most))


def read_code(node: UploadedFile | Blocked, place: str) -> CodeFile:
    try:
        return CodeFile(node.path, place, *_read(node))
    except InputError as error:
        message = Text.join([Text.same(node.name), error.problems[0].message], ": ")
        return CodeFile(node.path, place, NoGrade("unreadable", message))


def _read(node: UploadedFile | Blocked) -> tuple[str | NoGrade, Sequence[Cell]]:
    if isinstance(node, Blocked):
        refuse(node.why)
    cells: Sequence[Cell] = ()
    if node.suffix == ".ipynb":
        cells = read_cells(decode(node.read(MAX_NOTEBOOK)), MAX_SOURCE)
        source = as_one_text(cells)
    elif _IN_ANOTHER_FORM.fullmatch(node.name):
        raise InputError.of(
            "This kind of file is not read. Hand in a .py file, a notebook (.ipynb) or a .zip.",
            "이 형식의 파일은 읽지 않습니다. .py 파일, 노트북(.ipynb) 또는 .zip으로 제출하세요.",
        )
    else:
        source = decode_source(node.read(MAX_SOURCE))
    if "\0" in source:
        raise InputError.of(
            "It is not plain text. Save the code from an editor as a .py file.",
            "일반 텍스트가 아닙니다. 편집기에서 코드를 .py 파일로 저장하세요.",
        )
    if not source.strip():
        empty = Text(f"{node.name} is empty.", f"{node.name}: 빈 파일입니다.")
        return NoGrade("missing", empty), ()
    return source.replace("\r\n", "\n").replace("\r", "\n"), cells
