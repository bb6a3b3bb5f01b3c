"""Writes a site into a folder that may hold an earlier build, and other people's files."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from ..files import write_atomically
from ..problems import InputError, Problem
from ..text import Text

FILE_LIST = ".fencepost-site.json"
"""Lists the files that a build wrote: the only ones that a later build replaces or deletes."""

_NOT_OURS = Text(
    "This file is not from an earlier build, so it was left alone. Move it, or choose another --out.",
    "이전 빌드가 만든 파일이 아니어서 덮어쓰지 않았습니다. 파일을 옮기거나 다른 --out 폴더를 지정하세요.",
)


def write_site(contents: Mapping[str, bytes], out: Path) -> None:
    ours = _read_list(out)
    changed = [name for name, data in contents.items() if not _holds(out / name, data)]
    if foreign := [name for name in changed if name not in ours and (out / name).exists()]:
        raise InputError(*(Problem(Text.same(str(out / name)), _NOT_OURS) for name in foreign))
    # Listed first, so that the next build can tidy up after an interrupted one.
    _write_list(out, {*ours, *contents})
    for name in changed:
        write_atomically(out / name, contents[name])
    for name in ours - contents.keys():
        _remove(out, name)
    _write_list(out, contents)


def _holds(path: Path, data: bytes) -> bool:
    return path.is_file() and path.read_bytes() == data


def _read_list(out: Path) -> set[str]:
    try:
        names = json.loads((out / FILE_LIST).read_bytes())["files"]
        return {name for name in names if out.resolve() in (out / name).resolve().parents}
    except FileNotFoundError:
        return set()
    except (ValueError, KeyError, TypeError):
        raise InputError.of(
            "This list of an earlier build's files is damaged. Build into an empty folder.",
            "이전 빌드의 파일 목록이 손상되었습니다. 빈 폴더에 다시 빌드하세요.",
            place=str(out / FILE_LIST),
        ) from None


def _write_list(out: Path, names: Iterable[str]) -> None:
    listed = {"format": 1, "files": sorted(names)}
    write_atomically(out / FILE_LIST, f"{json.dumps(listed, indent=1)}\n".encode())


def _remove(out: Path, name: str) -> None:
    (out / name).unlink(missing_ok=True)
    with suppress(OSError):  # the folder still holds something
        for folder in list(Path(name).parents)[:-1]:
            (out / folder).rmdir()
