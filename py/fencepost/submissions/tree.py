"""Folders and zips as one kind of tree. Nothing is unpacked, and only what is needed is read."""

from __future__ import annotations

import io
import os
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

from ..problems import InputError, Problem
from ..text import Text

MEGABYTE = 2**20
MAX_ENTRIES = 200_000
MAX_DEPTH = 32
MAX_ZIP_DEPTH = 3
MAX_INNER_ZIP = 64 * MEGABYTE
FEEDBACK_INDEX = ".fencepost-feedback.json"
"""Marks a folder of our own feedback, whose copies of learners' code are not submissions."""
FEEDBACK_COMMENT = b"fencepost-feedback 1"
"""Ends a zip of our own feedback, which has the very names of a download."""
_CLUTTER = frozenset(
    {"__macosx", "__pycache__", "node_modules", "site-packages", "venv", "thumbs.db", "desktop.ini"}
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError, OverflowError)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


class Unreadable(Exception):
    def __init__(self, en: str, ko: str) -> None:
        self.why = Text(en, ko)


@dataclass(frozen=True)
class UploadedFile:
    path: str
    name: str
    open: Callable[[], IO[bytes]]
    zip_depth: int = 0
    """How many zips it lies in."""

    @property
    def suffix(self) -> str:
        return self.name[len(self.stem) :].lower()

    @property
    def stem(self) -> str:
        return self.name.rpartition(".")[0] or self.name

    def read(self, limit: int) -> bytes:
        try:
            with self.open() as stream:
                data = stream.read(limit + 1)
        except (OSError, *_DAMAGE) as error:
            raise _damaged(error) from None
        if len(data) > limit:
            size = f"{limit // MEGABYTE} MB"
            raise Unreadable(f"It is larger than the limit of {size}.", f"{size} 한도보다 큽니다.")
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
_LINK = Text(
    "It is a link, and links inside a folder or zip are not followed. Put the file itself there.",
    "링크입니다. 폴더나 zip 안의 링크는 따라가지 않습니다. 실제 파일을 넣으세요.",
)
_TOO_DEEP = Text(
    f"It lies too deep: the limits are {MAX_DEPTH} folders and {MAX_ZIP_DEPTH} zips.",
    f"너무 깊이 들어 있습니다. 폴더는 {MAX_DEPTH}단계, zip은 {MAX_ZIP_DEPTH}단계까지 읽습니다.",
)


def from_paths(paths: Sequence[Path]) -> list[Node]:
    """Each path once, and none that lies inside another."""
    not_found = Text(
        "There is no such file or folder. Check the path.",
        "그런 파일이나 폴더가 없습니다. 경로를 확인하세요.",
    )
    if absent := [Problem(Text.same(str(path)), not_found) for path in paths if not path.exists()]:
        raise InputError(*absent)
    places: dict[Path, Path] = {}
    for path in paths:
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
    shown = _clean(os.fsencode(path.as_posix()))
    name = _clean(os.fsencode(path.name if path.name not in ("", "..") else path.resolve().name))
    if stat.S_ISDIR(path.stat().st_mode):
        return _scan(path, shown, name, depth=0)
    return UploadedFile(shown, name, partial(_open_file, path))


def _scan(folder: Path, shown: str, name: str, depth: int) -> Node:
    if depth > MAX_DEPTH:
        return Blocked(shown, name, _TOO_DEEP)
    try:
        with os.scandir(folder) as listing:
            entries = [(_clean(os.fsencode(entry.name)), entry) for entry in listing]
    except OSError as error:
        return Blocked(shown, name, _damaged(error).why)
    children: list[Node] = []
    for child, entry in sorted(entries, key=lambda pair: (pair[0], pair[1].name)):
        if _is_clutter(child):
            continue
        path, inside = folder / entry.name, f"{shown.rstrip('/')}/{child}".removeprefix("./")
        if entry.is_dir(follow_symlinks=False):
            if not any(os.path.lexists(path / mark) for mark in ("pyvenv.cfg", FEEDBACK_INDEX)):
                children.append(_scan(path, inside, child, depth + 1))
        elif entry.is_file(follow_symlinks=False):
            if not is_feedback_zip(path):
                children.append(UploadedFile(inside, child, partial(_open_file, path)))
        elif entry.is_symlink() and os.path.isdir(path):  # noqa: PTH112 - never raises
            children.append(Blocked(inside, child, _LINK))
        else:
            children.append(UploadedFile(inside, child, partial(_refuse, _LINK)))
    return UploadedFolder(shown, name, children)


def is_feedback_zip(path: Path) -> bool:
    if path.suffix.lower() == ".zip":
        with suppress(OSError), path.open("rb") as file:
            file.seek(-len(FEEDBACK_COMMENT), os.SEEK_END)
            return file.read() == FEEDBACK_COMMENT
    return False


def _open_file(path: Path) -> IO[bytes]:
    return path.open("rb")


def is_zip(node: Node) -> bool:
    return isinstance(node, UploadedFile) and node.suffix == ".zip"


def opened(node: Node) -> Node:
    """A zip as the folder that it holds; anything else as it is."""
    if not (isinstance(node, UploadedFile) and is_zip(node)):
        return node
    if node.zip_depth >= MAX_ZIP_DEPTH:
        return Blocked(node.path, node.name, _TOO_DEEP)
    try:
        return _unzipped(node)
    except Unreadable as error:
        return Blocked(node.path, node.name, error.why)
    except (OSError, *_DAMAGE) as error:
        return Blocked(node.path, node.name, _damaged(error).why)


def holds_files(node: Node) -> bool:
    return isinstance(node, UploadedFolder) or is_zip(node)


@dataclass
class _Branch:
    folders: dict[str, _Branch] = field(default_factory=dict)
    members: list[tuple[str, zipfile.ZipInfo]] = field(default_factory=list)


def _unzipped(file: UploadedFile) -> UploadedFolder:
    archive = _archive(file)
    members = archive.infolist()
    inner = sum(member.file_size for member in members if member.filename.lower().endswith(".zip"))
    if len(members) > MAX_ENTRIES or (file.zip_depth and inner > MAX_INNER_ZIP):
        size = MAX_INNER_ZIP // MEGABYTE
        raise Unreadable(
            f"It holds too much: the limits are {MAX_ENTRIES:,} entries, and {size} MB of zips.",
            f"내용이 너무 많습니다. 항목은 {MAX_ENTRIES:,}개, 안에 든 zip은 {size} MB까지 읽습니다.",
        )
    root = _Branch()
    for member in members:
        encoding = "utf-8" if member.flag_bits & _UTF8_NAME else "cp437"
        path = _clean(member.orig_filename.encode(encoding)).replace("\\", "/")
        *folders, name = [part for part in path.split("/") if part not in (".", "..")] or [""]
        if len(folders) > MAX_DEPTH:
            raise Unreadable(_TOO_DEEP.en, _TOO_DEEP.ko)
        branch = root
        for folder in filter(None, folders):
            if _is_clutter(folder):
                break
            branch = branch.folders.setdefault(folder, _Branch())
        else:
            if name and not _is_clutter(name):
                branch.members.append((name, member))

    def grown(branch: _Branch, path: str, name: str) -> UploadedFolder:
        children: list[Node] = [
            UploadedFile(
                f"{path}/{child}", child, partial(_open_member, archive, member), file.zip_depth + 1
            )
            for child, member in branch.members
        ]
        children += [grown(sub, f"{path}/{child}", child) for child, sub in branch.folders.items()]
        return UploadedFolder(path, name, sorted(children, key=lambda node: node.name))

    return grown(root, file.path, file.stem)


def _archive(file: UploadedFile) -> zipfile.ZipFile:
    if file.zip_depth:
        return zipfile.ZipFile(io.BytesIO(file.read(MAX_INNER_ZIP)))
    with file.open() as stream:
        return zipfile.ZipFile(stream.name)  # by name, so that the archive closes it when done


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> IO[bytes]:
    if stat.S_ISLNK(member.external_attr >> 16):
        _refuse(_LINK)
    if member.flag_bits & _ENCRYPTED:
        raise Unreadable(
            "It is locked with a password. Zip it again without one.",
            "암호가 걸려 있습니다. 암호 없이 다시 압축하세요.",
        )
    # zipfile bounds what one read inflates for these two methods alone.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unreadable(
            "It is compressed in an unusual way. Zip it again with the standard method, Deflate.",
            "일반적이지 않은 방식으로 압축되었습니다. 표준 방식(Deflate)으로 다시 압축하세요.",
        )
    return archive.open(member)


def _refuse(why: Text) -> IO[bytes]:
    raise Unreadable(why.en, why.ko)


def _damaged(error: Exception) -> Unreadable:
    reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
    return Unreadable(
        f"It is damaged or cannot be opened ({reason}). Get another copy.",
        f"손상되었거나 열 수 없습니다({reason}). 파일을 다시 받으세요.",
    )


def _clean(name: bytes) -> str:
    """Names are UTF-8, decomposed on macOS; Korean Windows writes cp949, and old zips cp437."""
    for encoding in ("utf-8", "cp949"):
        with suppress(UnicodeDecodeError):
            return unicodedata.normalize("NFC", name.decode(encoding))
    return name.decode("cp437")


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER
