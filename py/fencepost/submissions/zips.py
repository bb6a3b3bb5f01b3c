"""Reads a zip in place, within limits."""

from __future__ import annotations

import io
import stat
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from ..problems import InputError
from . import tree
from .tree import MEGABYTE, Node, Opener, UploadedFile, UploadedFolder, refuse

MAX_ENTRIES = 200_000
MAX_INNER_ZIP = 64 * MEGABYTE
_DAMAGE = (
    OSError,
    BadZipFile,
    zlib.error,
    EOFError,
    ValueError,
    NotImplementedError,
    OverflowError,
)
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800


def unzipped(file: UploadedFile) -> UploadedFolder:
    """Raises InputError."""
    archive = _archive(file)
    members = archive.infolist()
    inner = sum(member.file_size for member in members if member.filename.lower().endswith(".zip"))
    if len(members) > MAX_ENTRIES or (file.zip_depth and inner > MAX_INNER_ZIP):
        size = MAX_INNER_ZIP // MEGABYTE
        raise InputError.of(
            f"It holds too much: the limits are {MAX_ENTRIES:,} entries, and {size} MB of zips.",
            f"내용이 너무 많습니다. 항목은 {MAX_ENTRIES:,}개, 안에 든 zip은 {size} MB까지 읽습니다.",
        )
    inside = [(_path_parts(member), partial(_open_member, archive, member)) for member in members]
    return _folder(file.path, file.name[: -len(".zip")], inside, file.zip_depth + 1)


def _folder(
    path: str, name: str, inside: Iterable[tuple[list[str], Opener]], zip_depth: int
) -> UploadedFolder:
    found: list[Node] = []
    below = defaultdict(list)
    for (child, *rest), opener in inside:
        if not child or tree.is_clutter(child):
            continue
        if rest:
            below[child].append((rest, opener))
        else:
            found.append(UploadedFile(f"{path}/{child}", child, opener, zip_depth))
    found += [_folder(f"{path}/{child}", child, each, zip_depth) for child, each in below.items()]
    return UploadedFolder(path, name, sorted(found, key=lambda node: node.name))


def _archive(file: UploadedFile) -> ZipFile:
    if file.zip_depth >= tree.MAX_ZIP_DEPTH:
        refuse(tree.TOO_DEEP)
    try:
        if file.zip_depth:
            return ZipFile(io.BytesIO(file.read(MAX_INNER_ZIP)))
        with file.open() as stream:
            return ZipFile(stream.name)  # by name, so that the archive closes it when done
    except _DAMAGE as error:
        refuse(tree.damaged(error))


def _path_parts(member: ZipInfo) -> list[str]:
    """The last is empty for a folder."""
    stored = member.orig_filename.encode("utf-8" if member.flag_bits & _UTF8_NAME else "cp437")
    *folders, name = tree.decoded_name(stored).replace("\\", "/").split("/")
    folders = [folder for folder in folders if folder not in ("", ".", "..")]
    if len(folders) > tree.MAX_DEPTH:
        refuse(tree.TOO_DEEP)
    return [*folders, name]


@contextmanager
def _open_member(archive: ZipFile, member: ZipInfo) -> Iterator[IO[bytes]]:
    if stat.S_ISLNK(member.external_attr >> 16):
        refuse(tree.LINK)
    if member.flag_bits & _ENCRYPTED:
        raise InputError.of(
            "It is locked with a password. Zip it again without one.",
            "암호가 걸려 있습니다. 암호 없이 다시 압축하세요.",
        )
    # zipfile bounds what one read inflates for these two methods alone.
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise InputError.of(
            "It is compressed in an unusual way. Zip it again with the standard method, Deflate.",
            "일반적이지 않은 방식으로 압축되었습니다. 표준 방식(Deflate)으로 다시 압축하세요.",
        )
    try:
        with archive.open(member) as stream:
            yield stream
    except _DAMAGE as error:
        refuse(tree.damaged(error))
