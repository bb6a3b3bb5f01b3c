"""Folders and zips as one kind of tree. Nothing is unpacked, and only what is needed is read."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from itertools import filterfalse
from pathlib import Path
from typing import IO, NoReturn

from ..problems import InputError, Problem
from ..text import Text
from .names import stem

MEGABYTE = 2**20
MAX_DEPTH = 32
MAX_ZIP_DEPTH = 3
FEEDBACK_INDEX = ".fencepost-feedback.json"
"""Marks a folder of our own feedback, whose copies of learners' code are not submissions."""
FEEDBACK_COMMENT = b"fencepost-feedback 1"
"""Ends a zip of our own feedback, which has the very names of a download."""
_CLUTTER = frozenset(
    {"__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini"}
)
LINK = Text(
    "It is a link, and links inside a folder or zip are not followed. Put the file itself there.",
    "링크입니다. 폴더나 zip 안의 링크는 따라가지 않습니다. 실제 파일을 넣으세요.",
)
TOO_DEEP = Text(
    f"It lies too deep: the limits are {MAX_DEPTH} folders and {MAX_ZIP_DEPTH} zips.",
    f"너무 깊이 들어 있습니다. 폴더는 {MAX_DEPTH}단계, zip은 {MAX_ZIP_DEPTH}단계까지 읽습니다.",
)


Opener = Callable[[], AbstractContextManager[IO[bytes]]]


@dataclass(frozen=True)
class UploadedFile:
    path: str
    name: str
    open: Opener
    zip_depth: int = 0
    """How many zips it lies in."""

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def read(self, limit: int) -> bytes:
        """Raises InputError."""
        try:
            with self.open() as stream:
                data = stream.read(limit + 1)
        except OSError as error:
            refuse(damaged(error))
        if len(data) > limit:
            size = f"{limit // MEGABYTE} MB"
            refuse(Text(f"It is larger than the limit of {size}.", f"{size} 한도보다 큽니다."))
        return data


@dataclass(frozen=True)
class UploadedFolder:
    path: str
    name: str
    children: Sequence[Node]


@dataclass(frozen=True)
class Blocked:
    """Something that may hold a submission but cannot be opened."""

    path: str
    name: str
    why: Text


Node = UploadedFile | UploadedFolder | Blocked


def from_paths(paths: Sequence[Path]) -> list[Node]:
    """Each path once, and none that lies inside another or holds our own feedback."""
    not_found = Text(
        "There is no such file or folder. Check the path.",
        "그런 파일이나 폴더가 없습니다. 경로를 확인하세요.",
    )
    if absent := [Problem(Text.same(str(path)), not_found) for path in paths if not path.exists()]:
        raise InputError(*absent)
    if all(map(_is_feedback, paths)):
        raise InputError.of(
            "This is feedback that Fencepost wrote. Give what the learners handed in.",
            "Fencepost가 만든 피드백입니다. 학습자가 제출한 파일을 지정하세요.",
            place=", ".join(map(str, paths)),
        )
    places: dict[Path, Path] = {}
    for path in filterfalse(_is_feedback, paths):
        # Two links to one file may be two learners, so a file keeps its own name.
        places.setdefault(
            path.resolve() if path.is_dir() else path.parent.resolve() / path.name, path
        )
    return [
        _from_disk(path)
        for place, path in places.items()
        if places.keys().isdisjoint(place.parents)
    ]


def _from_disk(path: Path) -> Node:
    """A path that the user named. It may be a link or a pipe."""
    shown = decoded_name(os.fsencode(path.as_posix()))
    name = decoded_name(os.fsencode(path.resolve().name if path.name in ("", "..") else path.name))
    if path.is_dir():
        return _scan(path, shown, name, depth=0)
    return UploadedFile(shown, name, partial(_open_file, path))


def _scan(folder: Path, shown: str, name: str, depth: int) -> Node:
    if depth > MAX_DEPTH:
        return Blocked(shown, name, TOO_DEEP)
    try:
        with os.scandir(folder) as listing:
            entries = [(decoded_name(os.fsencode(entry.name)), entry) for entry in listing]
    except OSError as error:
        return Blocked(shown, name, damaged(error))
    found: list[Node] = []
    for child, entry in sorted(entries, key=lambda pair: (pair[0], pair[1].name)):
        if is_clutter(child):
            continue
        path, inside = folder / entry.name, f"{shown.rstrip('/')}/{child}".removeprefix("./")
        if entry.is_dir(follow_symlinks=False):
            if not (_is_feedback(path) or os.path.lexists(path / "pyvenv.cfg")):
                found.append(_scan(path, inside, child, depth + 1))
        elif entry.is_file(follow_symlinks=False):
            if not _is_feedback(path):
                found.append(UploadedFile(inside, child, partial(_open_file, path)))
        elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112 - never raises
            found.append(Blocked(inside, child, LINK))
        else:
            found.append(UploadedFile(inside, child, partial(refuse, LINK)))
    return UploadedFolder(shown, name, found)


def _is_feedback(path: Path) -> bool:
    if path.suffix.lower() == ".zip" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            file.seek(-len(FEEDBACK_COMMENT), os.SEEK_END)
            return file.read() == FEEDBACK_COMMENT
    return os.path.lexists(path / FEEDBACK_INDEX)


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def title(node: Node) -> str:
    return node.name if isinstance(node, UploadedFolder) else stem(node.name)


def is_zip(node: Node) -> bool:
    return isinstance(node, UploadedFile) and node.suffix == ".zip"


def holds_files(node: Node) -> bool:
    return isinstance(node, UploadedFolder) or is_zip(node)


def opened(node: Node) -> Node:
    """A zip as the folder that it holds; anything else as it is."""
    if not (isinstance(node, UploadedFile) and is_zip(node)):
        return node
    from .zips import unzipped

    try:
        return unzipped(node)
    except InputError as error:
        return Blocked(node.path, node.name, error.problems[0].message)


def children(node: Node) -> Sequence[Node]:
    """Of a folder or a zip. Anything else has none."""
    return folder.children if isinstance(folder := opened(node), UploadedFolder) else ()


def refuse(why: Text) -> NoReturn:
    raise InputError(Problem(None, why))


def damaged(error: Exception) -> Text:
    reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return Text(
        f"It is damaged or cannot be opened ({reason}). Get another copy.",
        f"손상되었거나 열 수 없습니다({reason}). 파일을 다시 받으세요.",
    )


def decoded_name(name: bytes) -> str:
    """Names are UTF-8, decomposed on macOS; Korean Windows writes cp949, and old zips cp437."""
    for encoding in ("utf-8", "cp949"):
        with suppress(UnicodeDecodeError):
            return unicodedata.normalize("NFC", name.decode(encoding))
    return name.decode("cp437")


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER
